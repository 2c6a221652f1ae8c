package agent_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// teamKeys are held by separate teams, so an agent can be in two.
var teamKeys = []blackboard.Key[int]{randombrain.Level.Shared(), blackboard.NewKey[int]("count").Shared()}

// drawKeyUser returns a random brain whose hooks log the team keys, and may write them.
func drawKeyUser(r *rapid.T) script.Behavior {
	seed, depth := rapid.Uint64().Draw(r, "brain"), rapid.IntRange(1, 3).Draw(r, "depth")
	mostlyWaits := rapid.IntRange(0, 3).Draw(r, "mostly waits") > 0
	var entries []blackboard.Entry
	var isWritten []bool
	for i, key := range teamKeys {
		if rapid.Bool().Draw(r, "notified") {
			key = key.Notify(randombrain.Events[i])
		}
		entries, isWritten = append(entries, key), append(isWritten, rapid.Bool().Draw(r, "written"))
	}
	return blackboard.With(core.Bind(func(b *core.Builder) script.Behavior {
		var values []*blackboard.Var[int]
		for i, key := range teamKeys {
			bind := key.BindReadOnly
			if isWritten[i] {
				bind = key.Bind
			}
			values = append(values, bind(b))
		}
		probe := func(l *script.Log, c *core.Context) {
			logClock(l, c)
			for i, value := range values {
				l.Add(strconv.Itoa(value.Get(c)))
				if isWritten[i] && c.Rand().IntN(12) == 0 {
					value.Set(c, (value.Get(c)+1)%[]int{2, 1000}[i])
				}
			}
		}
		return randombrain.Variant{Probe: probe, Patient: mostlyWaits}.Make(seed, depth)
	}), entries...)
}

// agentPair is a crowd member and the standalone agent that it must equal.
type agentPair struct {
	member       logMember
	standalone   *agent.Agent[*script.Log]
	tickInterval int
	elapsed      time.Duration // since the standalone agent's last tick
}

// teamPair is a team of crowd members and the team of their standalone agents.
type teamPair struct {
	key                      blackboard.Key[int]
	ofMembers, ofStandalones *blackboard.Team
}

func (t teamPair) join(p *agentPair) error {
	return errors.Join(t.ofMembers.Join(p.member), t.ofStandalones.Join(p.standalone))
}

func TestACrowdEqualsItsMembersTickedInTurn(t *testing.T) {
	filler := agent.MustCompile(bt.Wait[*script.Log](time.Hour))
	sleepCount, tickCount := 0, 0
	script.Check(t, 150, func(r *rapid.T) {
		crowd := agent.NewCrowd[*script.Log]()
		crowd.SetWorkers(rapid.SampledFrom([]int{1, 2, 4}).Draw(r, "workers"))
		random := core.Rand(rapid.Uint64().Draw(r, "seed"))
		var brains []*agent.Brain[*script.Log]
		for range 3 {
			brains = append(brains, agent.MustCompile(drawKeyUser(r)))
		}
		var teams []teamPair
		for i := range 6 {
			key := teamKeys[i%2]
			ofMembers, err := blackboard.NewTeam(key)
			script.RequireNoError(r, err)
			ofStandalones, err := blackboard.NewTeam(key)
			script.RequireNoError(r, err)
			teams = append(teams, teamPair{key, ofMembers, ofStandalones})
		}
		var pairs []*agentPair
		for i := range 12 {
			if random.IntN(5) == 0 { // the next member is in another shard
				for range 256 {
					crowd.Spawn(filler, nil)
				}
			}
			brain := brains[random.IntN(len(brains))]
			p := &agentPair{member: crowd.Spawn(brain, new(script.Log)), standalone: brain.Spawn(new(script.Log)), tickInterval: max(1, random.IntN(8)-4)}
			p.standalone.Seed(uint64(p.member.ID()))
			script.RequireNoError(r, errors.Join(p.member.TickEvery(p.tickInterval), teams[i/2].join(p)))
			pairs = append(pairs, p)
		}

		for frame := 1; frame <= 60; frame++ {
			p, team := pairs[random.IntN(len(pairs))], teams[random.IntN(len(teams))]
			switch random.IntN(12) {
			case 0, 1:
				script.RequireNoError(r, team.join(p))
			case 2, 3:
				team.ofMembers.Leave(p.member)
				team.ofStandalones.Leave(p.standalone)
			case 4:
				value := random.IntN(2)
				script.RequireNoError(r, errors.Join(team.key.Set(team.ofMembers, value), team.key.Set(team.ofStandalones, value)))
			}
			for _, p := range pairs {
				// A standalone agent's clock advances only in its ticks.
				if random.IntN(15) == 0 && p.elapsed == 0 {
					event := randombrain.Events[random.IntN(len(randombrain.Events))]
					script.RequireNoError(r, errors.Join(crowd.Send(p.member.ID(), event), p.standalone.Send(event)))
				}
			}
			step := time.Duration(random.IntN(10)) * time.Second / 10
			script.RequireNoError(r, crowd.Tick(step))
			for _, p := range pairs {
				if p.elapsed += step; (frame+int(p.member.ID())-1)%p.tickInterval == 0 {
					_, err := p.standalone.Tick(p.elapsed)
					script.RequireNoError(r, err)
					p.elapsed = 0
				}
				script.RequireEqual(r, p.standalone.Value().Take(), p.member.Value().Take(), "frame %d, agent %d", frame, p.member.ID())
				if tickCount++; p.member.Asleep() {
					sleepCount++
				}
			}
		}
	})
	assert.Greater(t, sleepCount, tickCount/10)
}
