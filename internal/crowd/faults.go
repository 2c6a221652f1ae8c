package crowd

import "github.com/wits-go/wits/core"

// MaxFaults is the maximum number of runtime errors that one call lists.
const MaxFaults = 100

// Fault is a runtime error and the ID of its agent, or 0.
type Fault struct {
	Agent core.ID
	Err   error
}

type faultList struct {
	reported     []Fault
	omittedCount int
}

// reserve reports whether the list has capacity for another fault. If not, it counts one as omitted.
func (f *faultList) reserve() bool {
	if len(f.reported) < MaxFaults {
		return true
	}
	f.omittedCount++
	return false
}

func (f *faultList) add(agent core.ID, err error) {
	if f.reserve() {
		f.reported = append(f.reported, Fault{agent, err})
	}
}

func (f *faultList) take() ([]Fault, int) {
	first, omitted := f.reported, f.omittedCount
	*f = faultList{}
	return first, omitted
}

// merge moves the faults of other to f.
func (f *faultList) merge(other *faultList) {
	if len(other.reported) == 0 {
		return
	}
	first, omitted := other.take()
	for _, fault := range first {
		f.add(fault.Agent, fault.Err)
	}
	f.omittedCount += omitted
}
