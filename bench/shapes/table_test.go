package shapes

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/browser"
)

var (
	sizeList = flag.String("sizes", "1,10", "time brains of these multiples of the usual size")
	folder   = flag.String("files", "", "write the brain files to this folder")
)

// cell names a figure of the table.
type cell struct {
	job, shape string
	size       int
}

// nodesRow is the row of the table that has the sizes of the brains.
const nodesRow = "nodes"

var (
	sizes   []int
	figures = map[cell]float64{}
)

func TestMain(m *testing.M) {
	code := m.Run()
	browser.Stop()
	for i := 0; i < len(sizes) && len(figures) > 0; i++ {
		printTable(sizes[max(i-1, 0)], sizes[i])
	}
	os.Exit(code)
}

func Benchmark(b *testing.B) {
	sizes = nil
	for text := range strings.SplitSeq(*sizeList, ",") {
		size, err := strconv.Atoi(text)
		require.NoError(b, err)
		sizes = append(sizes, size)
	}
	for _, shape := range shapes {
		for _, size := range sizes {
			b.Run(fmt.Sprintf("%s/%dx", shape.name, size), func(b *testing.B) { runJobs(b, shape, size) })
		}
	}
}

func runJobs(b *testing.B, shape shape, size int) {
	if *folder != "" {
		require.NoError(b, os.WriteFile(filepath.Join(*folder, fmt.Sprint(shape.name, size, ".yaml")), []byte(shape.file(size)), 0o644))
	}
	s := newSubject(b, shape, size)
	figures[cell{nodesRow, shape.name, size}] = float64(s.nodes)
	for _, job := range jobs {
		b.Run(job.name, func(b *testing.B) { job.run(timer{b, cell{job.name, shape.name, size}, processorTime}, s) })
	}
}

// timer measures one cell.
type timer struct {
	*testing.B
	cell cell
	now  func() time.Duration
}

var begun = time.Now()

func wallTime() time.Duration { return time.Since(begun) }

// processorTime includes the collector's and leaves out other programs', where the system tells it.
var processorTime = wallTime

// measure times an operation that does its job so many times, after one run to warm up.
func (t timer) measure(times int, operation func()) {
	t.ReportAllocs()
	operation()
	runtime.GC()
	start := t.now()
	for t.Loop() {
		operation()
	}
	figures[t.cell] = float64(t.now()-start) / float64(t.N*times)
	t.ReportMetric(figures[t.cell], "ns/job")
}

// printTable prints the figures of a size in Markdown, with their growth since a smaller one.
func printTable(smaller, size int) {
	row := func(name string, text func(shape string) string) {
		fmt.Print("| ", name)
		for _, s := range shapes {
			fmt.Print(" | ", text(s.name))
		}
		fmt.Println(" |")
	}
	figureRow := func(job string, format func(float64) string) {
		row(job, func(shape string) string {
			figure, before := figures[cell{job, shape, size}], figures[cell{job, shape, smaller}]
			switch {
			case figure == 0:
				return ""
			case smaller == size || before == 0:
				return format(figure)
			}
			return fmt.Sprintf("%s (×%.1f)", format(figure), figure/before)
		})
	}
	fmt.Println()
	row(fmt.Sprint("Size ", size), func(shape string) string { return shape })
	row("---", func(string) string { return "---" })
	figureRow(nodesRow, func(n float64) string { return fmt.Sprint(n) })
	for _, job := range jobs {
		figureRow(job.name, duration)
	}
}

// duration writes nanoseconds with two or three digits.
func duration(n float64) string {
	units := []string{"ns", "µs", "ms", "s"}
	for ; n >= 999.5 && len(units) > 1; n /= 1000 {
		units = units[1:]
	}
	if n < 9.95 {
		return fmt.Sprintf("%.1f %s", n, units[0])
	}
	return fmt.Sprintf("%.0f %s", n, units[0])
}
