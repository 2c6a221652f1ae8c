package arena

const (
	// Speeds are in cells a tick.
	runSpeed    = 5.0 / second
	strafeSpeed = 3.0 / second
	// A bot turns by at most 25 degrees a tick.
	turnCosine = 0.9063077870366499
	turnSine   = 0.42261826174069944
	// rangeSlack is how far from its weapon's best range a fighting bot is content to be.
	rangeSlack = 1
)

// move carries out the bot's order. It depends on no other bot's position, only on its memory.
func (b *Bot) move() {
	from := b.pos
	switch b.order.gait {
	case travel:
		b.followPath(b.order.goal)
	case fight:
		b.strafe()
	case evade:
		b.slide(b.escape.scale(runSpeed))
	}
	b.velocity, b.cell = b.pos.sub(from), b.match.level.cellAt(b.pos)

	// A bot looks at an enemy that it sees, or has only just seen or been hit by.
	if b.KnowsEnemy() && b.memory[b.target].ends-b.match.now > memorySpan-second/2 {
		b.turnTo(b.pos.toward(b.memory[b.target].pos))
	} else {
		b.turnTo(from.toward(b.pos))
	}
}

func (b *Bot) followPath(goal cell) {
	if goal != b.pathGoal {
		b.steps, b.pathGoal = b.match.finder.route(b.steps[:0], b.cell, goal), goal
	}
	if len(b.steps) > 0 && b.steps[len(b.steps)-1] == b.cell {
		b.steps = b.steps[:len(b.steps)-1]
	}
	if len(b.steps) > 0 {
		// The next cell is a neighbor with no corner between, so the way there is clear.
		next := b.match.level.center(b.steps[len(b.steps)-1])
		b.pos = b.pos.add(b.pos.toward(next).scale(runSpeed))
	}
}

func (b *Bot) strafe() {
	if now := b.match.now; now >= b.strafeUntil {
		b.strafeSign, b.strafeUntil = b.randomSign(), now+second/2+ticks(b.dice.IntN(second))
	}
	enemy := b.memory[b.target].pos
	ahead, distance := b.pos.toward(enemy), b.pos.distance(enemy)
	way := ahead.across().scale(b.strafeSign)
	switch best := weapons[b.weaponFor(distance)].bestRange; {
	case distance > best+rangeSlack:
		way = way.add(ahead)
	case distance < best-rangeSlack:
		way = way.sub(ahead)
	}
	step := Vec{}.toward(way).scale(strafeSpeed)
	// Turn back at a wall, and rather than lose sight of the enemy.
	if level, to := b.match.level, b.pos.add(step); level.clear(b.pos, to) && level.clear(to, enemy) {
		b.pos, b.pathGoal = to, nowhere
	} else {
		b.strafeSign = -b.strafeSign
	}
}

// slide takes a step, or the part of it that runs along a wall.
func (b *Bot) slide(step Vec) {
	b.pathGoal = nowhere
	for _, part := range [...]Vec{{X: step.X}, {Y: step.Y}} {
		if to := b.pos.add(part); b.match.level.isFloor(to) {
			b.pos = to
		}
	}
}

// turnTo turns the bot towards a unit vector. Given zero, it does nothing.
func (b *Bot) turnTo(way Vec) {
	switch side := b.facing.across(); {
	case way == Vec{}:
	case way.dot(b.facing) >= turnCosine:
		b.facing = way
	case way.dot(side) >= 0:
		b.facing = b.facing.scale(turnCosine).add(side.scale(turnSine))
	default:
		b.facing = b.facing.scale(turnCosine).sub(side.scale(turnSine))
	}
}
