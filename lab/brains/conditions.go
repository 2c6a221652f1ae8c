package brains

import "github.com/wits-go/wits/core"

// The questions that the brains share, so that they differ in technique and not in thresholds.
var (
	inDanger   = core.If("in danger", (*Bot).InDanger)
	seesEnemy  = core.If("sees enemy", (*Bot).SeesEnemy)
	knowsEnemy = core.If("knows enemy", (*Bot).KnowsEnemy)
	heardNoise = core.If("heard noise", (*Bot).HeardNoise)

	// mustHeal is reason to leave a fight, and shouldHeal to stay out of the next one.
	mustHeal = core.If("must heal", func(b *Bot) bool {
		return b.Health() < 0.5 && b.HealthDistance() <= 0.3
	})
	shouldHeal = core.If("should heal", func(b *Bot) bool {
		return b.Health() < 0.7 && b.HealthDistance() <= 1
	})
	// mustArm is false while there is no weapon to be had.
	mustArm = core.If("must arm", func(b *Bot) bool { return !b.Armed() && b.WeaponDistance() <= 1 })
)
