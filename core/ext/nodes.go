package ext

import (
	"cmp"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
)

// MergeLabels returns label with its zero fields taken from fallback, as [core.Relabel] merges them.
func MergeLabels(label, fallback core.Label) core.Label {
	return core.Label{
		Kind: cmp.Or(label.Kind, fallback.Kind), Name: cmp.Or(label.Name, fallback.Name), Source: cmp.Or(label.Source, fallback.Source),
	}
}

// AddParams is [core.Builder.Param] for parameters that are already described.
func AddParams(b *core.Builder, params ...core.Param) {
	b.Node().Params = append(b.Node().Params, params...)
}

// Overflowed reports whether the brain has exceeded a size limit, which is a compile error.
// A definition that recurses through [core.Builder.Child] must then stop.
func Overflowed(b *core.Builder) bool { return bridge.Compiled(b).Layout.Program.Overflowed }

// DeclareArgument declares how to read the argument of b's behavior, which [ActivityOf] shows.
// The argument must be the first slot or local key of b's node. An item is not migrated to a
// behavior for which it has no argument.
func DeclareArgument(b *core.Builder, get func(*core.Context) any) { keyinfo.ShowArgument(b, get) }

// SetCurrentNode sets the node that runtime errors and panics are attributed to. Lanes, queues
// and tests do so themselves. Call it before a user's function that belongs to another node.
func SetCurrentNode(c *core.Context, node *core.Node) {
	(*engine.Frame)(c).Header().Node = int32(node.Index)
}

// DeclareSensor attributes a panic in the user's function sensor to b's node, which must be from
// [core.Builder.Child]. A tight loop in the behavior above it then needs no [SetCurrentNode].
func DeclareSensor(b *core.Builder, sensor any) { bridge.Compiled(b).SensorFunc = sensor }

// RunUnobserved calls f with the agent's observer disabled.
func RunUnobserved(c *core.Context, f func()) {
	header := bridge.Header(c)
	observed := header.Flags & engine.Observed
	header.Flags &^= engine.Observed
	defer func() { header.Flags |= observed }()
	f()
}
