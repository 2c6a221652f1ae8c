package arena

import "math"

const (
	// viewCosine makes the field of view 160 degrees wide.
	viewCosine = 0.1736
	// feelRange is how near an enemy must be for a bot to notice it behind its back.
	feelRange   = 1.5
	memorySpan  = 4 * second
	noiseSpan   = 5 * second
	dangerRange = blastRadius + 0.2
)

// perceive works out everything that the senses report, so that none of it is done, or timed,
// in a brain's tick.
func (m *match) perceive() {
	for i := range Enemy(TeamSize) {
		for j := range Enemy(TeamSize) {
			a, b := &m.bots[0][i], &m.bots[1][j]
			if !a.alive() || !b.alive() {
				continue
			}
			aLooks, bLooks := a.looksAt(b.pos), b.looksAt(a.pos)
			open := (aLooks || bLooks) && m.level.inSight(a.pos, b.pos)
			a.observe(j, aLooks && open)
			b.observe(i, bLooks && open)
		}
	}
	for _, b := range m.living {
		b.chooseTarget()
		b.watchRockets()
		b.findItems()
	}
}

func (b *Bot) looksAt(p Vec) bool {
	gap := p.sub(b.pos)
	distance := gap.length()
	return distance < feelRange || gap.dot(b.facing) > viewCosine*distance
}

func (b *Bot) observe(e Enemy, visible bool) {
	known := &b.memory[e]
	if visible {
		b.news.sighted = b.news.sighted || !known.visible
		b.remember(e)
	} else if b.match.level.cellAt(known.pos) == b.cell {
		known.ends = 0 // The trail ends here.
	}
	known.visible = visible
}

func (b *Bot) remember(e Enemy) {
	enemy, known := &b.enemies()[e], &b.memory[e]
	known.pos, known.health, known.ends = enemy.pos, enemy.stock[HealthPack], b.match.now+memorySpan
}

func (b *Bot) chooseTarget() {
	if b.Sees(b.target) {
		return
	}
	b.target = noEnemy
	for e := range noEnemy {
		if b.knows(e) && (b.target == noEnemy || b.prefers(&b.memory[e], &b.memory[b.target])) {
			b.target = e
		}
	}
}

func (b *Bot) prefers(one, other *sighting) bool {
	if one.visible != other.visible {
		return one.visible
	}
	return b.pos.distance(one.pos) < b.pos.distance(other.pos)
}

func (b *Bot) watchRockets() {
	was := b.danger
	b.danger = false
	for i := range b.match.rockets {
		r := &b.match.rockets[i]
		if r.side == b.side || !b.pos.within(dangerRange, r.aim) {
			continue
		}
		if was || b.looksAt(r.pos) && b.match.level.clear(b.pos, r.pos) {
			b.danger, b.escape = true, r.heading.across()
			if b.escape.dot(b.pos.sub(r.aim)) < 0 {
				b.escape = b.escape.scale(-1)
			}
		}
	}
	b.news.incoming = b.danger && !was
}

func (b *Bot) findItems() {
	level := b.match.level
	b.nearestHealth, b.nearestWeapon = noItem, noItem
	toHealth, toWeapon := int32(math.MaxInt32), int32(math.MaxInt32)
	for i, cost := range level.itemCost[b.cell] {
		switch supply := level.sites[i].supply; {
		case b.match.itemBack[i] > b.match.now:
		case supply == HealthPack && cost < toHealth:
			b.nearestHealth, toHealth = Item(i), cost
		case supply != HealthPack && cost < toWeapon && b.stock[supply] < supplyRules[supply].limit:
			b.nearestWeapon, toWeapon = Item(i), cost
		}
	}
}

// hear tells the bot of a shot by an enemy, unless it is watching that enemy or is too far away.
func (b *Bot) hear(e Enemy, earshot float64) {
	if source := b.enemies()[e].pos; !b.Sees(e) && b.pos.within(earshot, source) {
		b.noise, b.noiseEnds, b.news.noise = source, b.match.now+noiseSpan, true
	}
}
