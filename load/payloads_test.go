package load_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

const inTick = `the payload of "hit" never has a value here: no event is current during a tick`

func strict(c *load.Catalog[*npc]) load.Loader[*npc] {
	return load.Loader[*npc]{Catalog: c, Strict: true}
}

// Format 1 allows it, so a stored file with such a place has to open.
func TestAPayloadThatCannotBeInHandHasNoValueUnlessTheLoadIsStrict(t *testing.T) {
	f, err := catalog().Load(loadtest.Files("b.yaml", brainFile("", "[wait for: hit, say: hit ?? 3, idle]")), "b.yaml")
	assert.Equal(t, "R, say 3, R", play(t, spawn(t, f, err), ". 7 ."))
}

func TestAPayloadThatCannotBeInHandIsAMistake(t *testing.T) {
	for node, message := range map[string]string{
		"[wait for: hit, say: §hit]":                                                   inTick,
		"{reactive selector: [{while: health < §hit, do: a}, walk]}":                   inTick,
		"{repeat: {in range: §hit}}":                                                   inTick,
		"{repeat: {if: in range(§hit)}}":                                               inTick,
		"{machine: {x: {do: {set: {n: §hit ?? 0}}}}}":                                  inTick,
		"{machine: {x: {update: {say: §hit}}}}":                                        inTick,
		"{machine: {x: {when: {§hit > 5: x}}}}":                                        inTick,
		"{machine: {x: {when: {wounded: {do: {say: §hit}}}}}}":                         inTick,
		"{think: {x: {score: 1, do: {engage: §hit}}}}":                                 inTick,
		"{goal: g, steps: idle, while: §hit < 5}":                                      inTick,
		"{repeat: react}\n  react: {say: §hit}":                                        inTick,
		"{machine: {x: {on: {alarm: {if: §hit > 5}}}}}":                                `here: this runs only for "alarm"`,
		"{machine: {x: {on: {'alarm, hi.*': {do: {say: §hit}}}}}}":                     `here: this runs only for "alarm, hi.*"`,
		"{goal: g, steps: walk, on: {alarm: {do: {set: {n: §hit}}}}}":                  `here: this runs only for "alarm"`,
		"{machine: {x: {on: {§hitt: {if: hit > 5}}}}}":                                 `did you mean "hit"?`,
		"{machine: {x: {enter: {say: hit}, update: {say: §hit}}}}":                     inTick,
		"{repeat: {send: hit, with: 1}, name: hit}\n  b: {wait: §hit}":                 "has no unit",
		"{repeat: {parallel: [a], successes: 1, failures: §hit}}":                      "evaluated when the file is loaded",
		"{machine: {x: {do: {timeout: §hit * 1s, do: walk}}}}":                         inTick,
		"{machine: {x: {use: inner}}}\n  inner: {machine: {y: {update: {say: §hit}}}}": inTick,
	} {
		requireOne(t, "b.yaml", brainFile("keys: {n: {type: integer}}", node), message)
	}
}

func TestAPayloadIsReadWhereverItCanBeInHand(t *testing.T) {
	for _, node := range []string{
		"{machine: {x: {on: {'alarm, hit': {do: {say: hit}}}}}}",
		"{machine: {x: {on: {'*': {do: {say: hit}}}}}}",
		"{machine: {x: {on: {hit.*: {do: {say: hit}}}}}}",
		"{machine: {x: {on: {hit: y}, exit: {say: hit}}, y: {}}}",
		"{machine: {x: {on: {hit: y}}, y: {enter: {start if: hit > 5, do: {say: hit}}}}}",
		"{machine: {x: {on: {hit: y}}, y: {always: {to: x, if: hit > 5, do: {say: hit}}}}}",
		"{machine: {x: {on: {hit: y}}, y: {states: {z: {}}, initial: {to: z, do: {say: hit}}}}}",
		"{machine: {x: {on: {hit: y}}, y: {states: {z: {final: success}}, on done: {do: {say: hit}}}}}",
		"{machine: {x: {on: {hit: y}, do: {finally: {say: hit}, do: idle}}, y: {}}}",
		"{machine: {x: {on: {hit: y}, do: {goal: g, steps: idle, on terminate: {say: hit}}}, y: {}}}",
		"{machine: {x: {on: {hit: y}}, y: {do: {goal: g, steps: idle, on activate: {say: hit}}}}}",
		"{goal: g, steps: idle, on: {hit: {do: {say: hit}}}}",
		"{think: {x: {score: 1, do: idle}, y: {score: hit, do: {goal: g, steps: idle, on activate: {say: hit}}}}, wake on: hit}",
		"{machine: {x: {do: [idle, react], on: {hit: {do: react}}}}}\n  react: {say: hit}",
		"{machine: {x: {do: [idle, &react {say: hit}], on: {hit: {do: *react}}}}}",
		"{repeat: {on event: {say: hit}}}",
		"{inner: hit}\n  inner: {parameters: {x: number}, do: {machine: {y: {on: {hit: {do: {say: x}}}}}}}",
	} {
		f, err := strict(eagerCatalog()).Load(loadtest.Files("b.yaml", brainFile("", node)), "b.yaml")
		require.NoError(t, err, node)
		assert.Equal(t, "R, say 7", play(t, spawn(t, f, err), ". 7"), node)
	}
}

// eagerCatalog has a decorator that ticks its child for each event.
func eagerCatalog() *load.Catalog[*npc] {
	c, body := catalog(), load.Child("do")
	c.Define("on event", func(a *load.Args[*npc]) core.Behavior[*npc] {
		child := a.Child(body)
		return core.Define("on event", "", func(b *core.Builder) core.Logic[*npc] {
			lane := core.NewLane(b, child)
			return core.Logic[*npc]{
				Tick:   func(*npc, *core.Context) core.Status { return core.Running },
				Handle: func(n *npc, c *core.Context, _ core.Event) bool { return lane.Run(n, c, 0) == core.Success },
			}
		})
	}, body)
	return c
}

func TestAFileOfHooksLoadsAloneAndIncluded(t *testing.T) {
	files := loadtest.Files(
		"hooks.yaml", "wits: 1\nbehaviors: {react: [if: hit > 5, say: hit], spare: [say: hit, wait: 1s]}",
		"b.yaml", brainFile("include: hooks.yaml", "{machine: {x: {on: {hit: {do: react}}}}}"))
	_, err := strict(catalog()).Load(files, "hooks.yaml")
	require.NoError(t, err)
	f, err := strict(catalog()).Load(files, "b.yaml")
	assert.Equal(t, "say 7", play(t, spawn(t, f, err), "3 7"))
}

func TestAnExportedCatalogKnowsWhichLeavesReadInTicks(t *testing.T) {
	var exported bytes.Buffer
	require.NoError(t, catalog().Export(&exported))
	c, err := load.ReadCatalog[*npc](&exported)
	require.NoError(t, err)
	_, err = strict(c).Load(loadtest.Files("b.yaml", brainFile("", "[wait for: hit, say: hit]")), "b.yaml")
	require.ErrorContains(t, err, inTick)
}

// In these, N is the next node, and X the payload.
var (
	aroundPayloads = []string{
		"[a, N]", "{selector: [fail, N]}", "{reactive sequence: [N, idle]}", "{race: [N, idle]}", "{parallel: [N, idle]}", "{random selector: [N]}",
		"{weighted selector: [{do: N}]}", "{simple parallel: idle, background: N}", "{finally: N, do: idle}", "{finally: a, do: N}",
		"{repeat: N}", "{retry: 2, do: N}", "{limit: 9, do: N}", "{timeout: 2s, do: N}", "{delay: 1s, do: N}", "{cooldown: 1s, do: N}",
		"{uninterruptible: N}", "{resumable: N}", "{lazy: N}", "{transient: N}", "{local: {m: 1}, do: N}", "{on event: N}",
		"{service: N, every: 1s, do: idle}", "[wait for: hit, N]", "[wait: 1s, N]",
		"{goal: g, steps: [N], replan on: hit}", "{goal: g, steps: [N], deadline: 2s, on: {hit: failure}}", "{plan: p, steps: [add: N]}",
		"{goal: g, steps: idle, on: {alarm: {do: N}}}", "{goal: g, steps: idle, on activate: N}", "{goal: g, steps: idle, on suspend: N}",
		"{agenda: g, routine: N, orders: {hit: {do: a, when: now}}}", "{agenda: g, routine: idle, orders: {hit: {do: N, when: instead}}}",
		"{think: {x: {score: random(), do: N}, y: {score: 0.5, do: idle}}, wake on: hit}",
		"{machine: {x: {do: N, on: {hit: x}}}}", "{machine: {x: {update: N, on: {hit: x}}}}", "{machine: {x: {exit: N, on: {hit: x}}}}",
		"{machine: {x: {when: {now() > 1s: {to: x, do: N}}, on: {hit: x}}}}", "{machine: {x: {on: {hit: x, alarm: {do: N}}}}}",
		"{machine: {x: {do: N, after: {1s: x}, on done: x, on: {hit: x}}}}",
		"{machine: {x: {hold until: random() < 0.5, after: {1s: {to: x, do: N}}, on: {hit: x}}}}",
	}
	withPayloads = []string{
		"{if: X > 0}", "{set: {n: X}}", "{send: other, with: X}", "{say: X}", "{engage: X}", "{in range: X}", "{wait: X * 1s}",
		"{start if: X > 0, do: idle}", "{while: not (X < 0), do: idle}", "{observe: not (X < n), aborts: self, do: idle}",
		"{service: a, every: X * 1s, do: idle}", "{weighted selector: [{do: a, weight: X}]}", "{repeat: a, times: X}", "{retry: X, do: fail}",
		"{limit: X, do: a}", "{timeout: X * 1s, do: idle}", "{delay: X * 1s, do: a}", "{cooldown: X * 1s, do: idle}",
		"{goal: g, steps: idle, while: not (X < 0)}", "{goal: g, steps: idle, deadline: X * 1s}", "{goal: g, steps: idle, progress: {remaining: X, every: 1s}}",
		"{plan: p, steps: [{add: idle, if: X > 0}], replan on: hit}", "{machine: {x: {when: {X > 0: x}}}}", "{think: {x: {score: X, do: a}}}",
	}
)

// A sense that reads the payload is never refused, so it shows what the payload's name would have read.
func TestWhatIsRefusedNeverHasThePayload(t *testing.T) {
	c, read := eagerCatalog(), false
	c.Term("probe", expression.Define("probe", func(*core.Builder) (func(*core.Context) int, func(*core.Context) bool) {
		return func(c *core.Context) int {
			_, inHand := hit.Payload(c)
			read = read || inHand
			return 1
		}, nil
	}))
	loadWith := func(node, x string) (*load.File[*npc], error) {
		return strict(c).Load(loadtest.Files("b.yaml", brainFile("keys: {n: {type: integer, default: 0}}\nevents: {other: integer}", strings.Replace(node, "X", x, 1))), "b.yaml")
	}
	try := func(t require.TestingT, node string, steps []bool) {
		f, err := loadWith(node, "probe")
		require.NoError(t, err)
		if _, err = loadWith(node, "hit"); err == nil {
			return
		}
		require.ErrorContains(t, err, "never has a value here")
		brain, err := f.Brain()
		require.NoError(t, err)
		a := brain.Spawn(&npc{})
		read = false
		for _, tick := range steps {
			if tick {
				_, err = a.Tick(time.Second)
			} else {
				err = a.Send(hit.With(7))
			}
			require.NoError(t, err)
			require.False(t, read, node)
		}
	}
	const restarted = "{machine: {x: {do: N, on: {hit: x}}}}"
	for _, node := range withPayloads {
		try(t, strings.Replace(restarted, "N", node, 1), []bool{false, true, false, true, true, false})
	}
	rapid.Check(t, func(t *rapid.T) {
		node := "N"
		for _, around := range rapid.SliceOfN(rapid.SampledFrom(aroundPayloads), 1, 3).Draw(t, "around") {
			node = strings.Replace(node, "N", around, 1)
		}
		node = strings.Replace(node, "N", rapid.SampledFrom(withPayloads).Draw(t, "reader"), 1)
		try(t, node, rapid.SliceOfN(rapid.Bool(), 12, 12).Draw(t, "ticks"))
	})
}
