package engine

import (
	"reflect"
	"runtime"
)

// FindPanickingNode returns the node whose code is panicking. Call it from the deferred
// function that recovers.
//
// The hottest loops call sensor functions without setting Node, which then identifies the
// evaluating behavior. If exactly one sensor of that behavior is on the stack, the result
// is the sensor's node.
func (h *AgentHeader) FindPanickingNode() *CompiledNode {
	var stack [256]uintptr
	onStack := map[uintptr]bool{}
	frames := runtime.CallersFrames(stack[:runtime.Callers(0, stack[:])])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		onStack[frame.Entry] = true
	}
	nodes := h.Program().Nodes
	evaluator := nodes[h.Node]
	var candidates []*CompiledNode
	for _, n := range nodes[h.Node+1:] {
		if n.SensorFunc != nil && onStack[reflect.ValueOf(n.SensorFunc).Pointer()] && n.isEvaluatedBy(evaluator) {
			candidates = append(candidates, n)
		}
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	return evaluator
}

func (n *CompiledNode) isEvaluatedBy(evaluator *CompiledNode) bool {
	for n = n.Parent; n != nil && n != evaluator && n.Logic == nil; {
		n = n.Parent
	}
	return n == evaluator
}
