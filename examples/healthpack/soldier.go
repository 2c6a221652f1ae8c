package main

import "github.com/wits-go/wits/core"

// front is how far the fighting is from the health pack.
const front = 0.5

// Soldier is the agent's value. Its levels run from 0 to 1.
type Soldier struct {
	health, ammo, packDistance float64
	// misjudgment is the error in its latest estimate of the distance.
	misjudgment float64
}

// Health is a sense.
func (s *Soldier) Health() float64 { return s.health }

// Ammo is a sense.
func (s *Soldier) Ammo() float64 { return s.ammo }

// PackDistance is a noisy sense, as those in games often are.
func (s *Soldier) PackDistance() float64 { return max(s.packDistance+s.misjudgment, 0) }

func (s *Soldier) glance(random *core.Rand) { s.misjudgment = random.Between(-0.025, 0.025) }

// shoot returns to the front, and trades health and ammunition there.
func shoot(s *Soldier, _ *core.Context) core.Status {
	s.packDistance = min(s.packDistance+0.002, front)
	s.health, s.ammo = max(s.health-0.002, 0), max(s.ammo-0.003, 0)
	return core.Running
}

func reload(s *Soldier, _ *core.Context) core.Status {
	s.ammo = 1
	return core.Success
}

func goToPack(s *Soldier, _ *core.Context) core.Status {
	s.packDistance = max(s.packDistance-0.002, 0)
	return core.Until(s.packDistance == 0)
}

func usePack(s *Soldier, _ *core.Context) core.Status {
	s.health, s.packDistance = 1, front // the next pack is as far away
	return core.Success
}
