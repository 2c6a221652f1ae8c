package brains

import (
	"time"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/lab/arena"
)

// FSM is a flat state machine with one skill to each state. A tick asks only the questions that
// matter in the current state; the price is that each state lists all of its own ways out.
func FSM() core.Behavior[*Bot] {
	return fsm.New(
		using("arm", (*Bot).FetchWeapon).
			When(mustHeal, "heal").
			OnSuccess("stock up").
			OnFailure("explore"),
		using("attack", (*Bot).Attack).
			When(mustHeal, "heal").
			When(mustArm, "arm").
			OnSuccess("stock up").
			OnFailure("hunt"),
		using("hunt", (*Bot).Hunt).
			When(seesEnemy, "attack").
			When(shouldHeal, "recover").
			OnFailure("stock up"),
		using("investigate", (*Bot).Investigate).
			When(seesEnemy, "attack").
			When(knowsEnemy, "hunt").
			OnSuccess("stock up").
			OnFailure("stock up"),
		using("heal", (*Bot).FetchHealth).
			When(core.Not(mustHeal), "stock up"),
		using("recover", (*Bot).FetchHealth).
			When(seesEnemy, "attack").
			When(core.Not(shouldHeal), "stock up"),
		idling("stock up", (*Bot).FetchWeapon).
			OnFailure("explore"),
		idling("explore", (*Bot).Explore).
			After(time.Second, "stock up"),
		// A dodge is a blip: afterwards the machine goes back to what it was doing.
		using("dodge", (*Bot).Dodge).
			OnSuccess(fsm.Previous),
	).On(arena.Incoming, "dodge")
}

// using returns a state that uses a skill, and finishes when that does.
func using(name string, skill func(*Bot, *core.Context) core.Status) fsm.Def[*Bot] {
	return fsm.State[*Bot](name).Run(bt.Action(name, skill))
}

// idling returns a state that is left as soon as there is something better to do.
func idling(name string, skill func(*Bot, *core.Context) core.Status) fsm.Def[*Bot] {
	return using(name, skill).
		When(mustArm, "arm").
		When(seesEnemy, "attack").
		When(shouldHeal, "recover").
		When(knowsEnemy, "hunt").
		When(heardNoise, "investigate")
}
