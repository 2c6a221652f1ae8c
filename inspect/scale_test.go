package inspect_test

import (
	"slices"
	"testing"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/internal/testutil/browser"
)

// wander changes the guard's health every 50 ticks.
func wander(tick int, a *mind) { a.Value().Health = float64(tick/50*37%100) / 100 }

func TestAHugeBrainOpensFoldedAndUnfolds(t *testing.T) {
	p := replay(t, record(t, sample.Wide(2000), 60, wander))
	p.scrub(55)
	p.marks("group 12", "running")
	p.Until(`$$(".node").length <= 150`)
	p.Press("u")
	p.Until(`$$(".node").length > 2000`)
	p.marks("task 12.6", "running")
}

func TestALongTraceScrubsToAnyTick(t *testing.T) {
	browser.Need(t)
	if testing.Short() {
		t.Skip("it records 100,000 ticks")
	}
	p := replay(t, record(t, sample.Hybrid(), 100_000, wander))
	p.scrub(99_999)
	p.Shows("#clock", "10000.00 s")
	p.scrub(50_000)
	p.Shows("#why", "heal 0.4")
}

// BenchmarkScrub jumps about in a trace of 100,000 ticks, and times each jump
// from the input to the frame after the one in which all panels show the tick.
func BenchmarkScrub(b *testing.B) {
	browser.Need(b)
	for name, root := range map[string]core.Behavior[*guard]{"hybrid": sample.Hybrid(), "2000 nodes": sample.Wide(2000)} {
		b.Run(name, func(b *testing.B) {
			p, tick := replay(b, record(b, root, 100_000, wander)), 0
			var times []float64
			for b.Loop() {
				tick = (tick + 61_803) % 100_000
				times = append(times, browser.Eval[float64](p.Page, `new Promise(resolve => {
					const start = performance.now(), scrubber = $("#scrubber"), tick = scrubber.value = %s;
					new MutationObserver((_, observer) => {
						if (document.body.dataset.shown != tick) return;
						observer.disconnect();
						requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
					}).observe(document.body, {attributeFilter: ["data-shown"]});
					scrubber.dispatchEvent(new Event("input"));
				})`, tick))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*95/100], "p95-ms")
		})
	}
}
