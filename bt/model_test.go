package bt_test

import (
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
)

// model is a tree as a textbook runs it: an object for each node, and recursion
// from the root on every tick. Time is in ticks. Timers, events and slow cleanups are
// left to the properties in internal/testutil/randombrain.
type model struct {
	kind      string
	name      string
	letters   string
	n, header int
	children  []*model

	active, suspended, parked bool
	current                   int // child
	count, failures           int
	result                    core.Status
	lasting                   int
	// attempted is set when a leaf starts, until control has run in its branch and left it.
	attempted bool
}

// world is what the nodes of a model share.
type world struct {
	log     *script.Log
	now     int
	flag    bool
	version int
	recheck
}

// recheck is the state of a reactive composite's re-evaluation of an earlier child.
type recheck struct {
	displace func() // aborts the running child; nil if there is none
	running  *model // that child
	depth    int    // of tasks
	// inSelector is set inside a branch of a selector, and guarded after its first step.
	inSelector, guarded bool
	// speculating is set once the task on trial, which may have a cleanup, has retried an
	// action, and takingBack while it is aborted in order to start again.
	speculating, cleansUp, takingBack bool
}

var proceeds = map[string]core.Status{
	"sequence": core.Success, "reactive sequence": core.Success, "while": core.Success, "start if": core.Success,
	"observe": core.Success, "named": core.Success, "selector": core.Failure, "reactive selector": core.Failure,
}

func (n *model) steers() bool {
	return proceeds[n.kind] != 0 || n.kind == "invert" || n.kind == "succeed" || n.kind == "fail"
}

func (n *model) hooked() bool { return n.kind == "task" }

func (w *world) takeOver() {
	if displace := w.displace; displace != nil {
		w.displace = nil
		displace()
	}
}

func (w *world) setFlag(value bool) {
	if w.flag != value {
		w.flag = value
		w.version++
	}
}

func (n *model) isAction() bool { return n.kind == "action" || n.kind == "set flag" }

// tick runs n as the root of a tree, or as a task.
func (n *model) tick(w *world) core.Status {
	if !n.steers() {
		return n.tickTask(w)
	}
	if !n.active && w.displace == nil {
		n.clearAttempts()
	}
	before := n.runningBranches()
	status := n.tickInTree(w)
	if after := n.runningBranches(); status == core.Running {
		for _, branch := range before {
			if !slices.Contains(after, branch) {
				branch.clearAttempts()
			}
		}
	}
	return status
}

func (n *model) tickInTree(w *world) core.Status {
	if !n.steers() {
		defer func() { w.guarded = true }()
		return n.tickTask(w)
	}
	if !n.active {
		n.active, n.current = true, -1
	}
	status := n.steer(w)
	if status != core.Running {
		n.stop(w, status)
	}
	return status
}

func (n *model) tickTask(w *world) core.Status {
	outranks := n.hooked() || n.isAction() && w.inSelector
	if w.depth == 0 {
		w.speculating, w.cleansUp = false, n.has("finally")
	}
	if !n.active {
		if outranks && !n.attempted {
			w.takeOver()
		}
		w.speculating = w.speculating || outranks && (n.hooked() || w.guarded)
		n.active, n.attempted, n.current, n.count, n.failures, n.result = true, true, -1, 0, 0, 0
		if n.hooked() {
			w.log.Add(n.name + ":start")
		}
	}
	w.depth++
	status := n.work(w)
	if w.depth--; status != core.Running {
		displace := w.displace
		if w.depth == 0 {
			w.displace = nil // a finished task's cleaning up displaces nothing
			defer func() { w.displace = displace }()
		}
		n.stop(w, status)
	} else if w.displace != nil && w.depth == 0 && w.speculating && !w.cleansUp && w.running.runningTask().has("task", "action", "cooldown", "limit", "finally") {
		w.takingBack = true
		n.abort(w)
		w.takingBack = false
		w.takeOver()
		return n.tickTask(w)
	}
	return status
}

func (n *model) clearAttempts() {
	n.attempted = false
	for _, child := range n.children {
		child.clearAttempts()
	}
}

// isBranch reports whether child i can be rechecked while a later one runs.
func (n *model) isBranch(i int) bool {
	child := n.children[i]
	return i < len(n.children)-1 && (strings.HasPrefix(n.kind, "reactive") || n.kind == "while" || child.kind == "observe" && child.n&2 != 0)
}

// runningBranches returns the branches of n's tree around its running task.
func (n *model) runningBranches() (branches []*model) {
	for i, child := range n.children {
		if n.steers() && child.active {
			if branches = child.runningBranches(); n.isBranch(i) {
				branches = append(branches, child)
			}
		}
	}
	return branches
}

func (n *model) runningTask() *model {
	if !n.steers() {
		return n
	}
	return n.children[slices.IndexFunc(n.children, func(child *model) bool { return child.active })].runningTask()
}

// has reports whether n or a node below it is of one of the kinds.
func (n *model) has(kinds ...string) bool {
	return slices.Contains(kinds, n.kind) || slices.ContainsFunc(n.children, func(child *model) bool { return child.has(kinds...) })
}

func (n *model) steer(w *world) core.Status {
	proceed, isList := proceeds[n.kind]
	if !isList {
		status := n.children[0].tickInTree(w)
		switch {
		case status == core.Running:
			return status
		case n.kind == "invert":
			return core.Result(status == core.Failure)
		default:
			return core.Result(n.kind == "succeed")
		}
	}
	running := n.current
	recheck := running > 0 && !n.children[running].held()
	for i := range n.children {
		if i < running && (!recheck || !n.rechecks(w, i)) {
			continue
		}
		status := n.try(w, i, running)
		if status != proceed {
			n.current = i
			return status
		}
		if i < running && !n.children[running].active {
			running = -1
		}
	}
	return proceed
}

// rechecks reports whether child i is run again while a later one is running.
func (n *model) rechecks(w *world, i int) bool {
	switch child := n.children[i]; n.kind {
	case "reactive sequence", "reactive selector", "while":
		return true
	case "observe":
		return n.n&1 != 0 && child.lasting != w.version
	default:
		return child.kind == "observe" && child.n&2 != 0 && child.children[0].lasting != w.version
	}
}

func (n *model) try(w *world, i, running int) core.Status {
	if i < running {
		outer := w.recheck
		w.recheck = recheck{displace: func() { n.children[running].abort(w) }, running: n.children[running]}
		defer func() { w.recheck = outer }()
	}
	if n.isBranch(i) && proceeds[n.kind] == core.Failure {
		outer := w.inSelector
		w.inSelector, w.guarded = true, false
		defer func() { w.inSelector = outer }()
	}
	status := n.children[i].tickInTree(w)
	if i < running && status != proceeds[n.kind] {
		w.takeOver()
	}
	return status
}

func (n *model) work(w *world) core.Status {
	switch n.kind {
	case "cond", "check", "task", "action":
		return w.log.Next(n.name, n.letters)
	case "flag":
		w.log.Add(n.name + "?")
		n.lasting = w.version
		return core.Result(w.flag)
	case "set flag":
		w.setFlag(n.n%2 == 0)
		return core.Success
	case "parallel":
		return n.parallel(w)
	case "simple parallel":
		return n.simpleParallel(w)
	case "finally":
		if n.count == 0 {
			if n.result = n.children[0].tick(w); n.result == core.Running {
				return core.Running
			}
			n.count++
		}
		if n.children[1].tick(w) == core.Running {
			return core.Running
		}
		return n.result
	default:
		return n.decorate(w, n.children[0])
	}
}

func (n *model) decorate(w *world, child *model) core.Status {
	switch n.kind {
	case "repeat":
		child.tick(w)
		return core.Running
	case "until failure":
		return core.Until(child.tick(w) == core.Failure)
	case "repeat n", "retry":
		again := core.Result(n.kind == "repeat n")
		if status := child.tick(w); status != again {
			return status
		}
		if n.count++; n.count < n.n {
			return core.Running
		}
		return again
	case "cooldown":
		if w.now < n.lasting {
			return core.Failure
		}
		n.count = 1
	case "limit":
		if !child.active {
			if n.lasting++; n.lasting > n.n {
				return core.Failure
			}
		}
	case "resumable":
		if child.parked {
			w.takeOver()
			child.parked = false
			child.resume(w)
		}
	}
	return child.tick(w)
}

func (n *model) parallel(w *world) core.Status {
	for _, child := range n.children {
		if n.current == 0 && !child.active {
			continue
		}
		switch child.tick(w) {
		case core.Success:
			n.count++
		case core.Failure:
			n.failures++
		}
		if n.count >= n.n {
			return core.Success
		}
		if n.failures >= n.header || len(n.children)-n.failures < n.n {
			return core.Failure
		}
	}
	n.current = 0
	return core.Running
}

func (n *model) simpleParallel(w *world) core.Status {
	main, background := n.children[0], n.children[1]
	if n.result == 0 {
		status := main.tick(w)
		if status == core.Running {
			background.tick(w)
			return status
		}
		n.result = status
	}
	if n.n%2 == 0 && background.active && background.tick(w) == core.Running {
		return core.Running
	}
	return n.result
}

func (n *model) abort(w *world) {
	if n.active {
		n.stop(w, core.Aborted)
	}
}

func (n *model) stop(w *world, reason core.Status) {
	for _, child := range n.children {
		if n.kind != "resumable" {
			child.abort(w)
		} else if child.active {
			child.suspend(w)
			child.parked = true
		}
	}
	n.active, n.suspended, n.parked = false, false, false
	switch {
	case n.hooked() || n.kind == "action":
		w.log.Add(n.name + ":" + reason.String())
	case n.kind == "cooldown" && n.count > 0 && reason != core.Failure && !w.takingBack:
		n.lasting = w.now + n.n
	case n.kind == "limit" && w.takingBack:
		n.lasting--
	case n.kind == "finally" && n.count == 0:
		n.children[1].tick(w)
		n.children[1].abort(w)
	}
}

// awake returns the children that are active and not parked.
func (n *model) awake() []*model {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *model) bool { return !child.active || child.parked })
}

func (n *model) suspend(w *world) {
	if n.suspended {
		return
	}
	for _, child := range n.awake() {
		child.suspend(w)
	}
	if n.suspended = true; n.hooked() {
		w.log.Add(n.name + ":suspend")
	}
}

func (n *model) resume(w *world) {
	if n.suspended = false; n.hooked() {
		w.log.Add(n.name + ":resume")
	}
	for _, child := range n.awake() {
		child.resume(w)
	}
}

func (n *model) held() bool {
	return n.kind == "uninterruptible" || slices.ContainsFunc(n.awake(), (*model).held)
}

// halt stops an agent: the root, and then what was only suspended, outer first.
func (n *model) halt(w *world) {
	n.abort(w)
	for _, child := range n.children {
		child.halt(w)
	}
}
