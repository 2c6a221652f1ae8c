package arena

import (
	"embed"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/wits-go/wits/lab"
)

// Each file draws one map: # is a wall, @ a spawn point, and itemMarks lists the rest.
//
//go:embed maps/*.txt
var drawings embed.FS

// itemMarks holds the letter of each Supply, in order.
const itemMarks = "+SRL"

// floorPlan is a map with its items and spawn points. It never changes, and any number of
// matches share it.
type floorPlan struct {
	name     string
	width    int
	wall     []bool
	floor    []cell
	spawns   []cell
	sites    []site
	exits    [][]exit  // by cell
	itemCost [][]int32 // by cell, then by item: the cost of the shortest path
	farthest int32     // the largest of itemCost
}

// cell numbers the squares of a map, row by row.
type cell int32

// site is where an item appears.
type site struct {
	supply Supply
	cell   cell
}

// Maps returns the arena's maps, in order of name.
func Maps() []lab.World[*Bot] { return slices.Clone(loadMaps()) }

var loadMaps = sync.OnceValue(func() []lab.World[*Bot] {
	// Reading embedded files cannot fail.
	files, _ := drawings.ReadDir("maps")
	maps := make([]lab.World[*Bot], len(files))
	for i, file := range files {
		drawing, _ := drawings.ReadFile(path.Join("maps", file.Name()))
		maps[i] = newMap(strings.TrimSuffix(file.Name(), ".txt"), string(drawing))
	}
	return maps
})

// newMap reads a rectangular drawing with walls all round.
func newMap(name, drawing string) *floorPlan {
	rows := strings.Fields(drawing)
	m := &floorPlan{name: name, width: len(rows[0])}
	for i, mark := range strings.Join(rows, "") {
		m.wall = append(m.wall, mark == '#')
		if mark != '#' {
			m.floor = append(m.floor, cell(i))
		}
		if mark == '@' {
			m.spawns = append(m.spawns, cell(i))
		}
		if supply := strings.IndexRune(itemMarks, mark); supply >= 0 {
			m.sites = append(m.sites, site{Supply(supply), cell(i)})
		}
	}
	m.linkCells()
	m.measureItems()
	return m
}

// Name returns the map's name, such as "courtyard".
func (m *floorPlan) Name() string { return m.name }

func (m *floorPlan) cellAt(p Vec) cell { return cell(int(p.Y)*m.width + int(p.X)) }

func (m *floorPlan) center(c cell) Vec {
	return Vec{float64(int(c)%m.width) + 0.5, float64(int(c)/m.width) + 0.5}
}

// isFloor accepts any point, on the map or off it.
func (m *floorPlan) isFloor(p Vec) bool {
	inside := p.X >= 0 && p.X < float64(m.width) && p.Y >= 0 && p.Y < float64(len(m.wall)/m.width)
	return inside && !m.wall[m.cellAt(p)]
}

// clear reports whether the line from a point on the floor to another point meets no wall.
// It visits each cell that the line crosses.
func (m *floorPlan) clear(from, to Vec) bool {
	x, y := crossings(from.X, to.X, 1), crossings(from.Y, to.Y, cell(m.width))
	for at := m.cellAt(from); x.left+y.left > 0; {
		if y.left == 0 || x.left > 0 && x.next < y.next {
			at += x.cross()
		} else {
			at += y.cross()
		}
		if m.wall[at] {
			return false
		}
	}
	return true
}

// inSight is clear for two points on the floor. Even for a line that touches a corner, its
// answer does not depend on their order.
func (m *floorPlan) inSight(a, b Vec) bool {
	if b.X < a.X {
		a, b = b, a
	}
	return m.clear(a, b)
}

// gridLines are the grid lines of one axis that a segment has yet to cross.
type gridLines struct {
	left      int
	next, gap float64 // as fractions of the segment
	stride    cell
}

func crossings(from, to float64, stride cell) gridLines {
	first, last := math.Floor(from), math.Floor(to)
	gap := 1 / math.Abs(to-from)
	if to < from {
		return gridLines{int(first - last), float64((from - first) * gap), gap, -stride}
	}
	return gridLines{int(last - first), float64((first + 1 - from) * gap), gap, stride}
}

func (g *gridLines) cross() cell {
	g.left--
	g.next += g.gap
	return g.stride
}
