package core

import "strconv"

// Status is the result of a tick, or the reason for a stop. Zero is not a status.
type Status uint8

const (
	// Running means that the behavior needs another tick.
	Running Status = iota + 1
	// Success means that it has finished and done its job.
	Success
	// Failure means that it has finished without. It is a result, not an error.
	Failure
	// Aborted notifies a stop hook that the behavior was interrupted. A tick
	// never returns it.
	Aborted
)

// Result returns Success if ok, and Failure otherwise.
func Result(ok bool) Status {
	if ok {
		return Success
	}
	return Failure
}

// Until returns Success if done, and Running otherwise.
func Until(done bool) Status {
	if done {
		return Success
	}
	return Running
}

// String returns "running", "success", "failure" or "aborted".
func (s Status) String() string {
	if s < Running || s > Aborted {
		return "status(" + strconv.Itoa(int(s)) + ")"
	}
	return [...]string{"running", "success", "failure", "aborted"}[s-1]
}
