package behavior3

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
)

// arities has the nodes of behavior3, and how many children each may have.
var arities = map[string]int{
	"Sequence": load.MaxNodes, "Priority": load.MaxNodes, "MemSequence": load.MaxNodes, "MemPriority": load.MaxNodes,
	"Inverter": 1, "Repeater": 1, "RepeatUntilFailure": 1, "RepeatUntilSuccess": 1, "Limiter": 1, "MaxTime": 1,
	"Succeeder": 0, "Failer": 0, "Runner": 0, "Error": 0, "Wait": 0, "Log": 0,
}

// builtIn returns nil if the site is no node of behavior3.
func (s *site) builtIn() core.Behavior[ext.Value] {
	maxChildren, known := arities[s.Type]
	if !known {
		return nil
	}
	if len(s.children) > maxChildren {
		s.Errorf(s.Source, "%q cannot have %d children", s.Type, len(s.children))
	}
	if maxChildren == 1 && len(s.children) == 0 {
		s.children = append(s.children, core.Relabel(constant("error", errored), core.Label{Source: s.Source}))
	}
	defer s.rejectProperties(s.Type, "maxLoop", "maxTime", "milliseconds", "info")
	switch s.Type {
	case "Sequence":
		return composite("reactive sequence", core.Success, true, s.children)
	case "Priority":
		return composite("reactive selector", core.Failure, true, s.children)
	case "MemSequence":
		return composite("sequence", core.Success, false, s.children)
	case "MemPriority":
		return composite("selector", core.Failure, false, s.children)
	case "Inverter":
		return inverter(s.children[0])
	case "Repeater":
		return repeater("repeat", 0, s.loops(), s.children[0])
	case "RepeatUntilFailure":
		return repeater("repeat until failure", core.Failure, s.loops(), s.children[0])
	case "RepeatUntilSuccess":
		return repeater("repeat until success", core.Success, s.loops(), s.children[0])
	case "Limiter":
		return limiter(int32(s.positive("maxLoop", s.count)), s.children[0])
	case "MaxTime":
		return maxTime(time.Duration(s.positive("maxTime", s.duration)), s.children[0])
	case "Succeeder":
		return constant("success", core.Success)
	case "Failer":
		return constant("failure", core.Failure)
	case "Runner":
		return constant("running", core.Running)
	case "Error":
		return constant("error", errored)
	case "Wait":
		length, _ := s.duration("milliseconds")
		return wait(time.Duration(length))
	}
	return logger(s.expect(s.take("info"), `"info"`, load.Scalar).Text)
}

// number takes a property, which is 0 if it is missing. It returns false if it has
// reported that the value is not what fits requires.
func (s *site) number(name, what string, fits func(float64) bool) (float64, bool) {
	v := cmp.Or(s.take(name), &load.Value{Kind: load.Scalar})
	number, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(v.Text), "0"), 64)
	if err != nil || v.Kind != load.Scalar || !fits(number) {
		s.Errorf(v.Source, "%q must be %s", name, what)
		return 0, false
	}
	return number, true
}

func (s *site) count(name string) (int64, bool) {
	n, ok := s.number(name, "a whole number up to 2147483647", func(n float64) bool { return n == math.Floor(n) && math.Abs(n) <= math.MaxInt32 })
	return int64(n), ok
}

// duration returns nanoseconds.
func (s *site) duration(name string) (int64, bool) {
	ms, ok := s.number(name, "a number of milliseconds from 0 to 1e12", func(ms float64) bool { return ms >= 0 && ms <= 1e12 })
	return int64(math.Round(float64(ms * float64(time.Millisecond)))), ok
}

func (s *site) positive(name string, read func(string) (int64, bool)) int64 {
	n, ok := read(name)
	if ok && n <= 0 {
		s.Errorf(s.Source, "%q needs a %q above 0", s.Type, name)
	}
	return n
}

// loops returns 0 for no limit.
func (s *site) loops() int32 {
	n, _ := s.count("maxLoop")
	return int32(max(n, 0))
}
