package ext

import (
	"maps"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
)

// NewScratchSlot claims a slot that is never serialized, hashed or migrated, for a value that
// can be recomputed. It is not cleared when b's behavior stops. If S has a method Release(),
// that is called when the agent's state is discarded without stop hooks, as by a restore.
func NewScratchSlot[S any](b *core.Builder, name string) core.Slot[S] {
	slot, slots := core.NewLastingSlot[S](b, name), &bridge.Compiled(b).Slots
	(*slots)[len(*slots)-1].Lifetime = engine.External
	return slot
}

// TickWithState returns the function that compiles a leaf's tick, which passes to tick a slot
// that is zero whenever the leaf starts. For a nil tick that returns nil.
func TickWithState[S any](tick func(Value, *core.Context, *S) core.Status) func(*core.Builder) func(Value, *core.Context) core.Status {
	return func(b *core.Builder) func(Value, *core.Context) core.Status {
		if tick == nil {
			return nil
		}
		state := core.NewSlot[S](b, "state")
		return func(v Value, c *core.Context) core.Status { return tick(v, c, state.Of(c)) }
	}
}

// ResetSlots clears the slots and local keys of a node from [core.Builder.Child]. Such a node
// never stops, so nothing else does.
func ResetSlots(c *core.Context, node *core.Node) {
	bridge.Header(c).Program().Nodes[node.Index].Reset(bridge.Frame(c))
}

// BindSeedHash returns a function that hashes the agent's seed. The result is the same
// in every tick and takes nothing from the random stream, so it can stagger periodic work.
func BindSeedHash(b *core.Builder) func(*core.Context) uint64 {
	seed := bridge.Compiled(b).Layout.Program.SeedSlot()
	return func(c *core.Context) uint64 { return engine.Mix(*seed.Of(bridge.Frame(c))) }
}

// IsPreemptionWaiting reports whether the current failure or stop only rolls back a speculative
// start (see [core.Lane.Try]), which will be repeated. It must then change no lasting slot.
func IsPreemptionWaiting(c *core.Context) bool {
	return bridge.Header(c).Flags&engine.PreemptionWaits != 0
}

// Migration configures [AllowMigration].
type Migration struct {
	// Unordered means that the order of the children has no effect on the one that is running.
	Unordered bool
	// Finish, if not nil, is called for the running behavior after its state has been
	// migrated, deepest behavior first. It can invalidate a decision or a plan.
	Finish func(*core.Context)
}

// AllowMigration lets b's behavior continue after a reload or a restore into a brain in which it
// has other children, slots or timers; by default it is restarted. New slots are zero, new timers
// are inactive, and a child that has been removed is aborted. Children may be renumbered, so
// store no child index or item kind in a slot.
func AllowMigration(b *core.Builder, migration Migration) {
	node := bridge.Compiled(b)
	hooks := node.MigrationHooks()
	hooks.AllowsStructuralChange, hooks.Unordered = true, migration.Unordered
	if migration.Finish != nil {
		hooks.FinishMigration = func(f *engine.Frame) { migration.Finish((*core.Context)(f)) }
	}
	node.SetMigrationHooks(hooks)
}

// IdentifySlots distinguishes slots or timers that b's behavior claims repeatedly under one name,
// so that migration matches them by identity and not by index. Call it once for each. The
// companions are names of others that are claimed once with each, and are migrated with it.
func IdentifySlots(b *core.Builder, identity, name string, companions ...string) {
	node := bridge.Compiled(b)
	hooks, key := node.MigrationHooks(), identitiesKey{}
	identities, exists := node.Provided(key).(map[string][]engine.SlotIdentity)
	if !exists {
		identities, hooks.Companions = map[string][]engine.SlotIdentity{}, map[string]string{}
		node.Provide(key, identities)
		hooks.IdentifySlots = func(owner *engine.CompiledNode) map[string][]engine.SlotIdentity {
			if owner != node {
				return nil
			}
			return maps.Clone(identities)
		}
		node.SetMigrationHooks(hooks)
	}
	identities[name] = append(identities[name], engine.SlotIdentity{Settings: identity})
	for _, companion := range companions {
		hooks.Companions[companion] = name
	}
}

type identitiesKey struct{}
