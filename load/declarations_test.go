package load_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load"
	checker "github.com/wits-go/wits/load/internal/check"
	"github.com/wits-go/wits/load/internal/registry"
)

// The checker relies on the registry's declarations, and the tools on those of the compiled nodes.
func TestDeclarationsMatchTheCompiledNodes(t *testing.T) {
	const comparedFlags = core.FlagNeverFinishes | core.FlagWaits | core.FlagReactive
	builtIn := registry.NewCatalog(registry.ValueType{})
	unmatched := map[string]bool{}
	for name := range builtIn.Nodes {
		unmatched[name] = true
	}
	for _, name := range sampleNames(t) {
		f, err := load.Loader[*npc]{Catalog: catalog()}.Load(samples, name)
		require.NoError(t, err)
		compiled := map[core.Source]*core.Node{}
		for _, behaviorName := range f.Behaviors {
			behavior, err := f.Behavior(behaviorName)
			require.NoError(t, err)
			for n := range agent.MustCompile(behavior).Graph().All() {
				if compiled[n.Source] == nil {
					compiled[n.Source] = n
				}
			}
		}
		var compare func(*checker.Node)
		compare = func(n *checker.Node) {
			// "local" shares the node of its child, and "succeed" and "fail" without a child are actions.
			isExempt := n.Type == "local" || n.Definition.Role == load.DecoratorRole && len(n.Arguments) == 0
			if actual := compiled[n.Source]; actual != nil && builtIn.Nodes[n.Type] == n.Definition && !isExempt {
				delete(unmatched, n.Type)
				assert.Equal(t, n.Definition.NodeCategory.String(), actual.Category.String(), "%s at %v", n.Type, n.Source)
				assert.Equal(t, (n.Flags() & comparedFlags).String(), (actual.Flags & comparedFlags).String(), "%s at %v", n.Type, n.Source)
			}
			for _, child := range n.Children() {
				compare(child)
			}
		}
		checked := checker.NewFile(checker.Options{Catalog: builtIn, Stub: true})
		checked.Read(samples, name)
		for _, b := range checked.Behaviors {
			compare(b.Body)
		}
	}
	assert.Equal(t, map[string]bool{"local": true, "in state": true}, unmatched, `the samples call "in state" only in expressions`)
}
