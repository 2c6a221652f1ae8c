package agent

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/crowd"
)

// ErrNoCrowd is the runtime error of a standalone agent's hook that calls [Send],
// [SendAfter], [Cancel], [Spawn] or [Remove].
var ErrNoCrowd = errors.New("the agent is in no crowd; spawn it with Crowd.Spawn")

// CrowdError lists the runtime errors of one call of a crowd. [errors.Is] and
// [errors.As] examine each of them.
type CrowdError struct {
	// Faults has the first 100, in an order that does not depend on the workers.
	Faults []Fault
	// Omitted counts the rest.
	Omitted int
}

// Fault is a runtime error of one agent. For an undeliverable message, Agent is the
// sender. It is 0 for the host application.
type Fault struct {
	Agent core.ID
	Err   error
}

func newCrowdError(faults []crowd.Fault, omittedCount int) error {
	if len(faults)+omittedCount == 0 {
		return nil
	}
	err := &CrowdError{Omitted: omittedCount}
	for _, fault := range faults {
		err.Faults = append(err.Faults, Fault(fault))
	}
	return err
}

// Error returns each fault on a new line.
func (e *CrowdError) Error() string {
	var lines []string
	for _, fault := range e.Faults {
		line := fault.Err.Error()
		if fault.Agent != 0 {
			line = fmt.Sprintf("agent %d: %s", fault.Agent, line)
		}
		lines = append(lines, line)
	}
	if e.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", e.Omitted))
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the errors of the faults.
func (e *CrowdError) Unwrap() (errs []error) {
	for _, fault := range e.Faults {
		errs = append(errs, fault.Err)
	}
	return errs
}

// PanicError is a panic that a crowd has recovered. It is wrapped in a
// [*core.Error] that names the node.
type PanicError struct {
	Value any
	Stack string
}

// maxStackBytes is ample for the 100 frames that a traceback prints.
const maxStackBytes = 64 << 10

func newPanicError(value any) error {
	// debug.Stack would format the traceback again each time it doubles its buffer.
	stack := make([]byte, maxStackBytes)
	return &PanicError{value, string(stack[:runtime.Stack(stack, false)])}
}

// Error returns the value, followed by the stack trace.
func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v\n%s", e.Value, e.Stack) }

// Unwrap returns the value if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}
