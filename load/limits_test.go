//go:build !race

package load_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

// lines joins a line for each of n numbers. The format gets the number and the next.
func lines(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"%.0[1]s\n", number(i), number(i+1))
	}
	return text.String()
}

type number int

func (n number) String() string { return fmt.Sprint(int(n)) }

type hostile struct {
	name, message string
	fsys          fstest.MapFS
}

const top = "wits: 1\nbehaviors:\n"

func one(name, message, text string) hostile {
	return hostile{name, message, loadtest.Files(name, text)}
}

// costlyFiles stay just inside the limits that are checked first, and so take longest to refuse.
func costlyFiles() []hostile {
	return []hostile{
		one("keys.yaml", "errors", "{"+strings.Repeat("a,", load.MaxItems/2-10)+"}"),
		one("entries.yaml", "errors", strings.Repeat("a:\n", load.MaxItems-10)),
		one("pairs.yaml", "brain file", "["+strings.Repeat("{a},", load.MaxItems/4-10)+"]"),
		one("brackets.yaml", "brain file", "["+strings.Repeat(strings.Repeat("[", 100)+strings.Repeat("]", 100)+",", load.MaxItems/204)+"]"),
		one("nodes.yaml", "nodes", top+" n:\n"+strings.Repeat(" - a\n", load.MaxItems-10)),
		one("typos.yaml", "errors", top+lines(20_000, " a long name for behavior %[1]s: a long name for behaviar %[1]s")),
	}
}

func hostileFiles() []hostile {
	doubling, endless := loadtest.Files("includes.yaml", "wits: 1\ninclude: 0.yaml"), loadtest.Files("chain.yaml", "wits: 1\ninclude: 0.yaml")
	for i := range load.MaxFiles {
		endless[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: fmt.Append(nil, "wits: 1\ninclude: ", i+1, ".yaml")}
	}
	for i := range 60 {
		text := fmt.Sprintf("wits: 1\ninclude: [%d.yaml, %[1]d.yaml]\nbehaviors: {n%d: [n%[1]d, n%[1]d]}", i+1, i)
		doubling[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: []byte(text)}
	}
	doubling["60.yaml"] = &fstest.MapFile{Data: []byte(top + " n60: a")}
	return []hostile{
		one("size.yaml", "MiB", strings.Repeat("#", load.MaxBytes+1)),
		one("items.yaml", "list items", "["+strings.Repeat("a,", 2_000_000)+"]"),
		one("items.json", "list items", "["+strings.Repeat("0,", 2_000_000)+"0]"),
		one("depth.yaml", "deep", strings.Repeat("[", 5_000)+strings.Repeat("]", 5_000)),
		one("depth.json", "deep", strings.Repeat("[", 5_000)+strings.Repeat("]", 5_000)),
		one("unclosed.yaml", "depth", strings.Repeat("[", 100_000)),
		one("aliases.yaml", "alias", top+" n0: &n0 a\n"+lines(60, " n%[2]s: &n%[2]s [*n%[1]s, *n%[1]s]")),
		one("subtrees.yaml", "nodes", top+lines(60, " n%[1]s: [n%[2]s, n%[2]s]")+" n60: a"),
		one("roots.yaml", "nodes", top+lines(15, " n%[1]s: [n%[2]s, n%[2]s]")+" n15: a\n"+lines(1_000, " root%[1]s: n0")),
		one("machines.yaml", "nodes", top+lines(60, " n%[1]s: {machine: {x: {use: n%[2]s}, y: {use: n%[2]s}}}")+" n60: {machine: {x: }}"),
		one("mistakes.yaml", "errors", top+lines(200, " n%[1]s: x")),
		one("uses.yaml", "deep", top+lines(2_000, " n%[1]s: n%[2]s")),
		one("terms.yaml", "nodes", top+" n: [&x {say: health"+strings.Repeat("+1", 400)+"}"+strings.Repeat(", *x", 2_500)+"]"),
		one("expression.yaml", "values and operators", top+" n: {if: '"+strings.Repeat("0 < (", 50)+"health"+strings.Repeat(" < 1 ? 1 : 0) < 2", 50)+"'}"),
		{"includes.yaml", "nodes", doubling},
		{"chain.yaml", "files", endless},
	}
}

func TestHostileFilesAreRefused(t *testing.T) {
	for _, h := range hostileFiles() {
		_, err := catalog().Load(h.fsys, h.name)
		all := mistakes(t, err)
		assert.Contains(t, all[len(all)-1], h.message, h.name)
		assert.Less(t, len(err.Error()), 100_000, h.name)
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, h := range append(hostileFiles(), costlyFiles()...) {
		b.Run(h.name, func(b *testing.B) {
			b.ReportAllocs()
			for c := catalog(); b.Loop(); {
				_, err := c.Load(h.fsys, h.name)
				require.ErrorContains(b, err, h.message)
			}
		})
	}
}

func TestTicksDoNotAllocate(t *testing.T) {
	f, err := loadText(brainFile("keys: {n: 0, who: Person, at: [1, 2], mood: {default: calm}}\nconstants: {k: 2, rest: 1ms}", `
    machine:
      only:
        update: [{set: {n: n + 1, who: int(n) % 9, at: "[n, k]", mood: cross}}, {send: hit, with: int(n)}]
        on: {hit: {if: hit > 0 and who != boss and mood != "calm", do: {set: {n: n + at.x / 1000}}}}
        do:
          think:
            pick:
              for each: enemy
              in: enemies
              score: k * (1 - health) / distance to(enemy) + who + len(enemies) + random()
              do: [{if: in range(k * 9) and in state("only")}, {wait: "rest * min(k, n ?? 1)"}]
          every: 0s`))
	a := spawn(t, f, err)
	a.Value().enemies = []Person{1, 2}
	tick := func() { _, err = a.Tick(time.Millisecond) }
	testing.AllocsPerRun(10, tick)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 100 {
			tick()
		}
	}))
	require.NoError(t, err)
}
