package arena

// Path costs are whole numbers, in tenths of a cell.
const (
	straightCost = 10
	diagonalCost = 14
)

// nowhere is the goal of a search that visits the whole map.
const nowhere cell = -1

// exit is a step to a neighboring cell.
type exit struct {
	to   cell
	cost int32
}

// linkCells joins each floor cell to its eight neighbors, without cutting corners.
func (m *floorPlan) linkCells() {
	m.exits = make([][]exit, len(m.wall))
	row := cell(m.width)
	for _, c := range m.floor {
		for _, step := range [][2]cell{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}} {
			dx, dy := step[0], step[1]*row
			if m.wall[c+dx] || m.wall[c+dy] || m.wall[c+dx+dy] {
				continue
			}
			cost := int32(straightCost)
			if dx != 0 && dy != 0 {
				cost = diagonalCost
			}
			m.exits[c] = append(m.exits[c], exit{c + dx + dy, cost})
		}
	}
}

// measureItems tabulates the path cost from every cell to every item.
func (m *floorPlan) measureItems() {
	m.itemCost = make([][]int32, len(m.wall))
	finder := newPathfinder(m)
	for _, s := range m.sites {
		finder.search(s.cell, nowhere)
		for _, c := range m.floor {
			cost := finder.visits[c].cost
			m.itemCost[c] = append(m.itemCost[c], cost)
			m.farthest = max(m.farthest, cost)
		}
	}
}

// estimate is a lower bound on the path cost from c to goal. Items serve as landmarks: two
// cells are at least as far apart as their distances from any item differ.
func (m *floorPlan) estimate(c, goal cell) int32 {
	if goal == nowhere {
		return 0
	}
	var bound int32
	fromGoal := m.itemCost[goal]
	for i, cost := range m.itemCost[c] {
		bound = max(bound, cost-fromGoal[i], fromGoal[i]-cost)
	}
	return bound
}

// pathfinder runs A* in memory that it reuses.
type pathfinder struct {
	level  *floorPlan
	visits []visit
	open   frontier
	round  uint32
}

// visit is what the search numbered round knows of a cell.
type visit struct {
	round uint32
	cost  int32
	from  cell
}

func newPathfinder(m *floorPlan) pathfinder {
	return pathfinder{level: m, visits: make([]visit, len(m.wall)), open: make(frontier, 0, len(m.wall))}
}

// route appends a shortest path to steps, from the goal back to the cell after start.
func (p *pathfinder) route(steps []cell, start, goal cell) []cell {
	p.search(start, goal)
	for c := goal; c != start; c = p.visits[c].from {
		steps = append(steps, c)
	}
	return steps
}

func (p *pathfinder) search(start, goal cell) {
	p.round++
	p.visits[start] = visit{round: p.round}
	p.open = append(p.open[:0], newLead(start, 0, 0))
	for len(p.open) > 0 {
		at := p.open.pop().cell()
		if at == goal {
			return
		}
		for _, e := range p.level.exits[at] {
			cost := p.visits[at].cost + e.cost
			if seen := &p.visits[e.to]; seen.round != p.round || cost < seen.cost {
				*seen = visit{p.round, cost, at}
				p.open.push(newLead(e.to, cost, p.level.estimate(e.to, goal)))
			}
		}
	}
}

// lead is a cell to explore, packed so that the lowest total cost sorts first, and among
// equals the one nearest the goal.
type lead uint64

const leadBits = 20

func newLead(c cell, cost, estimate int32) lead {
	return lead(cost+estimate)<<(2*leadBits) | lead(estimate)<<leadBits | lead(c)
}

func (l lead) cell() cell { return cell(l & (1<<leadBits - 1)) }

// frontier is a binary heap. container/heap would allocate for each lead.
type frontier []lead

func (f *frontier) push(l lead) {
	*f = append(*f, l)
	heap, i := *f, len(*f)-1
	for ; i > 0 && l < heap[(i-1)/2]; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = l
}

func (f *frontier) pop() lead {
	heap, size := *f, len(*f)-1
	best, last := heap[0], heap[size]
	i := 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if last <= heap[child] {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = last
	*f = heap[:size]
	return best
}
