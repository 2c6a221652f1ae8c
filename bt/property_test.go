package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

var (
	flag = blackboard.NewKey[bool]("flag").Default(false)
	bell = core.NewEvent("bell")
)

var (
	leafKinds = []string{"cond", "cond", "cond", "check", "task", "task", "task", "action", "action", "set flag"}
	listKinds = []string{"sequence", "selector", "reactive sequence", "reactive selector"}
	nodeKinds = []string{
		"invert", "succeed", "fail", "named", "while", "start if", "observe", "observe", "repeat", "until failure",
		"repeat n", "retry", "cooldown", "limit", "uninterruptible", "resumable", "resumable", "finally",
		"parallel", "simple parallel", "lazy",
	}
)

type generator struct {
	*rapid.T
	leaves int
}

func (g *generator) leaf(kind string) *model {
	g.leaves++
	letters := "SF"
	if kind == "task" || kind == "action" {
		letters = "RRSF"
	}
	text := rapid.StringOfN(rapid.RuneFrom([]rune(letters)), 1, 12, -1).Draw(g.T, "script")
	return &model{kind: kind, name: fmt.Sprint(kind, g.leaves), letters: text, n: rapid.IntRange(1, 3).Draw(g.T, "n")}
}

func (g *generator) node(depth int, parent string) *model {
	// rapid favors small numbers, so the choices are taken from a large one.
	selectChild := func(options []string) string {
		return options[(rapid.Uint32().Draw(g.T, "kind")*2654435761>>16)%uint32(len(options))]
	}
	var kind string
	switch selectChild([]string{"list", "list", "node", "node", "leaf"}) {
	case "list":
		kind = selectChild(listKinds)
	case "node":
		kind = selectChild(nodeKinds)
	}
	if depth == 0 || kind == "" {
		return g.leaf(selectChild(leafKinds))
	}
	n, children := &model{kind: kind, n: rapid.IntRange(1, 3).Draw(g.T, "n")}, 1
	switch kind {
	case "sequence", "selector", "reactive sequence", "reactive selector", "parallel":
		children = rapid.IntRange(2, 4).Draw(g.T, "children")
		n.n, n.header = min(n.n, children), rapid.IntRange(1, children).Draw(g.T, "m")
	case "finally":
		cleanup := g.leaf("task")
		cleanup.letters = "S"
		n.children = []*model{g.node(depth-1, kind), cleanup}
		return n
	case "simple parallel":
		children = 2
	case "while", "start if":
		n.children = []*model{g.leaf("cond")}
	case "observe":
		n.children = []*model{g.leaf("flag")}
		if proceeds[parent] != core.Failure {
			n.n = int(bt.Self)
		}
	}
	for range children {
		n.children = append(n.children, g.node(depth-1, kind))
	}
	return n
}

func (n *model) condition() core.Condition[*script.Log] {
	if n.kind == "flag" {
		return blackboard.If(n.name, flag, func(l *script.Log, set bool) bool {
			l.Add(n.name + "?")
			return set
		})
	}
	return script.Cond(n.name, n.letters)
}

func (n *model) behavior() script.Behavior {
	var c []script.Behavior
	for _, child := range n.children {
		c = append(c, child.behavior())
	}
	next := func(l *script.Log, _ *core.Context) core.Status { return l.Next(n.name, n.letters) }
	seconds := time.Duration(n.n) * time.Second
	return map[string]func() script.Behavior{
		"cond": func() script.Behavior { return n.condition() },
		"flag": func() script.Behavior { return n.condition() },
		"check": func() script.Behavior {
			return core.Check(n.name, func(l *script.Log, c *core.Context) bool { return next(l, c) == core.Success })
		},
		"task": func() script.Behavior { return script.Task(n.name, n.letters) },
		"action": func() script.Behavior {
			return bt.Action(n.name, next).OnStop(func(l *script.Log, _ *core.Context, reason core.Status) { l.Add(n.name + ":" + reason.String()) })
		},
		"set flag":          func() script.Behavior { return bt.Set[*script.Log](flag, blackboard.Const(n.n%2 == 0)) },
		"sequence":          func() script.Behavior { return bt.Sequence(c...) },
		"selector":          func() script.Behavior { return bt.Selector(c...) },
		"reactive sequence": func() script.Behavior { return bt.ReactiveSequence(c...) },
		"reactive selector": func() script.Behavior { return bt.ReactiveSelector(c...) },
		"invert":            func() script.Behavior { return bt.Invert(c[0]) },
		"succeed":           func() script.Behavior { return bt.Succeed(c[0]) },
		"fail":              func() script.Behavior { return bt.Fail(c[0]) },
		"named":             func() script.Behavior { return bt.Named("part", c[0]) },
		"while":             func() script.Behavior { return bt.While(n.children[0].condition(), c[1]) },
		"start if":          func() script.Behavior { return bt.StartIf(n.children[0].condition(), c[1]) },
		"observe":           func() script.Behavior { return bt.Observe(n.children[0].condition(), bt.Aborts(n.n), c[1]) },
		"repeat":            func() script.Behavior { return bt.Repeat(c[0]) },
		"until failure":     func() script.Behavior { return bt.RepeatUntilFailure(c[0]) },
		"repeat n":          func() script.Behavior { return bt.RepeatN(n.n, c[0]) },
		"retry":             func() script.Behavior { return bt.Retry(n.n, c[0]) },
		"cooldown":          func() script.Behavior { return bt.Cooldown(seconds, c[0]) },
		"limit":             func() script.Behavior { return bt.Limit(n.n, c[0]) },
		"uninterruptible":   func() script.Behavior { return bt.Uninterruptible(c[0]) },
		"resumable":         func() script.Behavior { return bt.Resumable(c[0]) },
		"lazy":              func() script.Behavior { return bt.Lazy(c[0]) },
		"finally":           func() script.Behavior { return bt.Finally(c[0], c[1]) },
		"parallel":          func() script.Behavior { return bt.ParallelN(n.n, n.header, c...) },
		"simple parallel": func() script.Behavior {
			if n.n%2 == 0 {
				return bt.SimpleParallelWait(c[0], c[1])
			}
			return bt.SimpleParallel(c[0], c[1])
		},
	}[n.kind]()
}

func (n *model) String() string {
	return fmt.Sprint(n.kind, "(", n.name, " ", n.letters, " ", n.n, n.header, n.children, ")")
}

func TestRandomTreesMakeTheCallsOfANaiveInterpreter(t *testing.T) {
	script.Check(t, 3000, func(t *rapid.T) {
		root := (&generator{T: t}).node(4, "")
		t.Log(root)
		brain, err := agent.Compile(blackboard.With(root.behavior(), flag))
		require.NoError(t, err)
		a, w := brain.Spawn(new(script.Log)), &world{log: new(script.Log)}
		// Observed agents take another path through the tree.
		if rapid.Bool().Draw(t, "observed") {
			a.Observe(func(core.Note) {})
		}

		var calls []string
		moves := rapid.StringOfN(rapid.RuneFrom([]rune("tttttttfs")), 10, 40, -1).Draw(t, "moves")
		for _, move := range moves + "s" {
			switch move {
			case 't':
				w.now++
				status, err := a.Tick(time.Second)
				require.NoError(t, err)
				require.Equal(t, root.tick(w), status)
			case 'f':
				w.setFlag(!w.flag)
				require.NoError(t, flag.Set(a, w.flag))
			case 's':
				root.halt(w)
				require.NoError(t, a.Stop())
			}
			got := a.Value().Take()
			require.Equal(t, w.log.Take(), got)
			calls = append(calls, strings.Fields(got)...)
		}
		script.RequireBalanced(t, calls)
	})
}
