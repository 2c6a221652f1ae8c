package arena

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
)

// In this map the spawn points are shut off from the room, so spare bots stay out of a test.
const testRoom = `
####################
#..................#
#..................#
#.........#........#
#.........#........#
#+........#......R.#
#.........#........#
#..................#
####################
#@#@#@#@############
####################`

// duel is a match in which one bot of each side is in the room. The first one's brain records
// its events and uses the skill.
type duel struct {
	*match
	t          *testing.T
	bot, enemy *Bot
	skill      func(*Bot, *core.Context) core.Status
	status     core.Status
	events     []string
	noise      Vec
	lives      int
}

// newDuel places two bots that face right, and hold their fire until a test loads their guns.
func newDuel(t *testing.T, botAt, enemyAt Vec) *duel {
	d := &duel{t: t, skill: idle}
	recorder := brainOf(core.Logic[*Bot]{
		Start: func(b *Bot, _ *core.Context) {
			if b == d.bot {
				d.lives++
			}
		},
		Tick: func(b *Bot, c *core.Context) core.Status {
			if b == d.bot {
				d.status = d.skill(b, c)
			}
			return core.Running
		},
		Handle: func(b *Bot, c *core.Context, e core.Event) bool {
			if b == d.bot {
				d.events = append(d.events, e.String())
				d.noise, _ = Noise.Payload(c)
			}
			return true
		},
	})
	level := newMap("room", testRoom)
	d.match = level.Start(1, [2]*agent.Brain[*Bot]{recorder, brainOf(core.Logic[*Bot]{Tick: idle})}).(*match)
	d.bot, d.enemy = &d.bots[0][0], &d.bots[1][0]
	for b, at := range map[*Bot]Vec{d.bot: botAt, d.enemy: enemyAt} {
		b.place(level.cellAt(at))
		b.facing, b.loadedAt = Vec{X: 1}, math.MaxInt32
	}
	d.perceive()
	return d
}

func idle(*Bot, *core.Context) core.Status { return core.Running }

func brainOf(logic core.Logic[*Bot]) *agent.Brain[*Bot] {
	return agent.MustCompile(core.Define("test", "", func(*core.Builder) core.Logic[*Bot] { return logic }))
}

func (d *duel) run(span ticks) {
	for range span {
		step(d.t, d.match)
	}
}

// finish uses a skill until it ends.
func (d *duel) finish(skill func(*Bot, *core.Context) core.Status) core.Status {
	d.skill, d.status = skill, core.Running
	for start := d.now; d.status == core.Running; d.run(1) {
		require.Less(d.t, d.now-start, ticks(30*second), "the skill never ends")
	}
	d.skill = idle
	return d.status
}

func (d *duel) teleport(b *Bot, to Vec) { b.pos, b.cell = to, d.level.cellAt(to) }

func TestABrainCanReachNoField(t *testing.T) {
	for field := range reflect.TypeFor[Bot]().Fields() {
		assert.False(t, field.IsExported(), field.Name)
	}
}

func TestSight(t *testing.T) {
	for name, c := range map[string]struct {
		enemy Vec
		seen  bool
	}{
		"ahead":         {Vec{9, 4}, true},
		"behind":        {Vec{1, 4}, false},
		"beside":        {Vec{5, 1}, false},
		"just behind":   {Vec{4, 4}, true},
		"behind a wall": {Vec{12, 4}, false},
	} {
		d := newDuel(t, Vec{5, 4}, c.enemy)
		d.run(1)
		assert.Equal(t, c.seen, d.bot.SeesEnemy(), name)
		assert.Equal(t, c.seen, slices.Contains(d.events, "sighted"), name)
	}
}

func TestMemoryHoldsWhatWasSeenAndFades(t *testing.T) {
	d := newDuel(t, Vec{5, 4}, Vec{9, 4})
	d.teleport(d.enemy, Vec{12, 4})
	d.enemy.stock[HealthPack] = 10
	d.run(memorySpan - 1)
	assert.False(t, d.bot.SeesEnemy())
	assert.Equal(t, []Enemy{0}, d.bot.Enemies())
	assert.Equal(t, 1.0, d.bot.EnemyHealth(0))
	d.run(1)
	assert.False(t, d.bot.KnowsEnemy())
}

func TestHuntEndsWhereTheEnemyWasSeen(t *testing.T) {
	d := newDuel(t, Vec{2, 4}, Vec{9, 4})
	d.teleport(d.enemy, Vec{12, 4})
	d.run(1)
	assert.Equal(t, core.Failure, d.finish((*Bot).Hunt))
	assert.Equal(t, d.level.cellAt(Vec{9, 4}), d.bot.cell)
}

func TestAShotInTheBackIsHeardAndFelt(t *testing.T) {
	d := newDuel(t, Vec{5, 1}, Vec{3, 1})
	d.enemy.loadedAt, d.enemy.stock[Shotgun] = 0, 1
	d.run(2)
	assert.Equal(t, []string{"noise", "hurt"}, d.events)
	assert.Less(t, d.bot.Health(), 1.0)
	assert.False(t, d.enemy.Armed())
	d.run(second / 2)
	assert.True(t, d.bot.SeesEnemy(), "it turns round")
}

func TestNoiseCarriesItsPlaceWithinEarshot(t *testing.T) {
	d := newDuel(t, Vec{5, 4}, Vec{12, 4})
	d.bot.hear(0, 6)
	assert.Equal(t, core.Failure, d.finish((*Bot).Investigate))
	d.bot.hear(0, 8)
	assert.Equal(t, core.Success, d.finish((*Bot).Investigate))
	assert.Equal(t, d.enemy.cell, d.bot.cell)
	assert.False(t, d.bot.HeardNoise())

	d = newDuel(t, Vec{5, 4}, Vec{12, 4})
	d.bot.hear(0, 8)
	d.run(1)
	assert.Equal(t, d.enemy.pos, d.noise)
}

func TestItemsAreTakenAndComeBack(t *testing.T) {
	d := newDuel(t, Vec{5, 4}, Vec{18, 1})
	d.bot.stock[HealthPack] = 20
	assert.Equal(t, core.Success, d.finish((*Bot).FetchHealth))
	assert.Equal(t, 0.7, d.bot.Health())
	assert.Equal(t, math.Inf(1), d.bot.HealthDistance())
	assert.Equal(t, core.Failure, d.finish((*Bot).FetchHealth))

	assert.Equal(t, core.Success, d.finish((*Bot).FetchWeapon))
	assert.Equal(t, 0.5, d.bot.Stock(Railgun))
	assert.Empty(t, d.bot.Items())
	d.run(supplyRules[HealthPack].returnsAfter - 2*second)
	assert.Equal(t, HealthPack, d.bot.SupplyOf(d.bot.NearestHealth()))
}

func TestBotsThatArriveTogetherShareAnItem(t *testing.T) {
	d := newDuel(t, Vec{17, 5}, Vec{17, 5})
	d.run(1)
	assert.True(t, d.bot.Armed())
	assert.True(t, d.enemy.Armed())
}

func TestBotsCanKillEachOtherAndStartAfresh(t *testing.T) {
	d := newDuel(t, Vec{5, 1}, Vec{6, 1})
	d.enemy.facing = Vec{X: -1}
	for _, b := range []*Bot{d.bot, d.enemy} {
		b.loadedAt, b.stock = 0, [supplies]int{HealthPack: 1, Railgun: 3}
	}
	d.run(1)
	assert.Equal(t, [2]int{1, 1}, d.Score())
	d.run(respawnDelay + 1)
	assert.Equal(t, [supplies]int{HealthPack: fullHealth}, d.bot.stock)
	assert.Equal(t, 2, d.lives)
}

func TestAttackKillsSoonerThanFiringInPassing(t *testing.T) {
	timeToKill := func(skill func(*Bot, *core.Context) core.Status) ticks {
		d := newDuel(t, Vec{2, 1}, Vec{9, 1})
		d.bot.loadedAt, d.skill = 0, skill
		for d.enemy.alive() {
			d.run(1)
		}
		d.run(1)
		assert.Equal(t, core.Success, d.status)
		return d.now
	}
	stand := func(*Bot, *core.Context) core.Status { return core.Success }
	assert.Less(t, timeToKill((*Bot).Attack), timeToKill(stand)*3/4)
}

func TestDodgingEscapesARocket(t *testing.T) {
	healthAfter := func(skill func(*Bot, *core.Context) core.Status) float64 {
		d := newDuel(t, Vec{2, 4}, Vec{9, 4})
		d.enemy.facing, d.enemy.loadedAt, d.enemy.stock[Launcher] = Vec{X: -1}, 0, 1
		d.skill = skill
		d.run(second)
		assert.Contains(t, d.events, "incoming")
		return d.bot.Health()
	}
	assert.Less(t, healthAfter(idle), 0.8)
	assert.Equal(t, 1.0, healthAfter((*Bot).Dodge))
}

func TestRetreatGetsAwayUnlessCornered(t *testing.T) {
	d := newDuel(t, Vec{11, 1}, Vec{12, 1})
	d.finish((*Bot).Retreat)
	assert.Greater(t, d.bot.pos.distance(d.enemy.pos), 9.0)

	d = newDuel(t, Vec{1, 5}, Vec{4, 5})
	assert.Equal(t, core.Failure, d.finish((*Bot).Retreat))
}

func TestWhatDoesNotExistIsHarmless(t *testing.T) {
	b := newDuel(t, Vec{5, 4}, Vec{1, 1}).bot
	for _, place := range []Vec{{10, 4}, {-1, 4}, {4, 1e9}, {math.NaN(), 4}} {
		assert.Equal(t, core.Failure, b.GoTo(nil, place), place)
	}
	assert.Equal(t, core.Failure, b.Fetch(nil, 200))
	assert.Equal(t, core.Failure, b.Engage(nil, 200))
	assert.Equal(t, math.Inf(1), b.ItemDistance(200))
	assert.Equal(t, "unknown supply", b.SupplyOf(200).String())
	assert.Zero(t, b.Stock(200))
	assert.Equal(t, 1.0, b.EnemyHealth(200))
}
