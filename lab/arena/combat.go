package arena

import (
	"math"
	"slices"
)

const (
	// blaster takes the place of HealthPack in the table of weapons.
	blaster = HealthPack

	bodyRadius = 0.35
	// aimCosine lets a bot fire when it faces within 10 degrees of its target.
	aimCosine = 0.985
	// hastyAim multiplies the spread of a bot that fires while it does anything but fight.
	hastyAim    = 2.5
	rocketSpeed = 12.0 / second
	blastRadius = 1.8
)

// weapon says how a weapon shoots. Ranges are in cells.
type weapon struct {
	damage, pellets int
	reload          ticks
	spread          float64 // the widest miss, for each cell of range
	bestRange       float64
	earshot         float64
}

var weapons = [supplies]weapon{
	blaster:  {damage: 5, pellets: 1, reload: 8, spread: 0.10, bestRange: 4, earshot: 10},
	Shotgun:  {damage: 6, pellets: 8, reload: 18, spread: 0.20, bestRange: 2, earshot: 16},
	Railgun:  {damage: 40, pellets: 1, reload: 28, spread: 0.05, bestRange: 9, earshot: 20},
	Launcher: {damage: 70, pellets: 1, reload: 24, spread: 0.08, bestRange: 5, earshot: 20},
}

// rocket is in flight to the point at which it will explode.
type rocket struct {
	pos, heading, aim Vec
	side              int
	owner             Enemy
}

// weaponFor returns the loaded weapon whose best range is nearest to the distance.
func (b *Bot) weaponFor(distance float64) Supply {
	choice, least := blaster, math.Inf(1)
	for s := Shotgun; s < supplies; s++ {
		if gap := math.Abs(distance - weapons[s].bestRange); b.stock[s] > 0 && gap < least {
			choice, least = s, gap
		}
	}
	return choice
}

// shoot fires at the bot's target if it can.
func (b *Bot) shoot() {
	m, self := b.match, b.id
	if m.now < b.loadedAt || !b.SeesEnemy() {
		return
	}
	victim := &b.enemies()[b.target]
	if b.pos.toward(victim.pos).dot(b.facing) < aimCosine && !b.pos.within(bodyRadius, victim.pos) {
		return
	}
	distance := b.pos.distance(victim.pos)
	choice := b.weaponFor(distance)
	if choice != blaster {
		b.stock[choice]--
	}
	gun := &weapons[choice]
	b.loadedAt = m.now + gun.reload
	for i := range b.enemies() {
		b.enemies()[i].hear(self, gun.earshot)
	}

	widestMiss := gun.spread * distance
	if b.order.gait != fight {
		widestMiss *= hastyAim
	}
	if choice == Launcher {
		// Lead the victim by half of the way that it would go in the time of flight.
		aim := victim.pos.add(victim.velocity.scale(distance / rocketSpeed / 2))
		aim = aim.add(b.facing.across().scale(widestMiss * b.scatter()))
		m.rockets = append(m.rockets, rocket{b.pos, b.pos.toward(aim), aim, b.side, self})
		return
	}
	for range gun.pellets {
		if math.Abs(widestMiss*b.scatter()) < bodyRadius {
			victim.wound(gun.damage, self)
		}
	}
}

// scatter returns a random number between -1 and 1, most often near 0.
func (b *Bot) scatter() float64 { return float64(b.dice.Float64()) - float64(b.dice.Float64()) }

func (b *Bot) wound(damage int, attacker Enemy) {
	b.wounds += damage
	b.news.hurt = true
	if b.enemies()[attacker].alive() {
		b.remember(attacker)
	}
}

// flyRockets moves each rocket, and explodes those that reach their aim or a wall.
func (m *match) flyRockets() {
	for i := len(m.rockets) - 1; i >= 0; i-- {
		r := &m.rockets[i]
		next := r.pos.add(r.heading.scale(rocketSpeed))
		if r.heading.dot(r.aim.sub(r.pos)) > rocketSpeed/2 && m.level.clear(r.pos, next) {
			r.pos = next
			continue
		}
		m.explode(r)
		m.rockets = slices.Delete(m.rockets, i, i+1)
	}
}

func (m *match) explode(r *rocket) {
	for _, b := range m.living {
		if b.side != r.side && b.pos.within(blastRadius, r.pos) && m.level.clear(r.pos, b.pos) {
			force := 1 - b.pos.distance(r.pos)/blastRadius
			b.wound(int(force*float64(weapons[Launcher].damage)), r.owner)
		}
	}
}
