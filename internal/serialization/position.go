package serialization

import "github.com/wits-go/wits/internal/engine"

// The run states of a cursor's member, or of an instance.
const (
	running = iota
	suspended
	suspendedWithOwner // a SuspendOnStop member whose owner is suspended
	notStarted         // only for an instance
	runStateCount
)

// A position is encoded as positionCodes × member + run state + flags. Format 1 has no flags.
const (
	untickedCode  = runStateCount
	stoppingCode  = 2 * untickedCode // multiplied by the stop reason minus 1
	positionCodes = 4 * stoppingCode
)

var runStateFlags = [runStateCount]engine.Position{suspended: engine.Suspended, suspendedWithOwner: engine.SuspendedWithOwner}

// encodePosition returns the code of the position at, for a member index or a queue's kind index.
func encodePosition(member int, at engine.Position) uint64 {
	code := uint64(member) * positionCodes
	switch {
	case at == 0:
		code += notStarted
	case at&engine.Suspended != 0:
		code += suspended
	case at&engine.SuspendedWithOwner != 0:
		code += suspendedWithOwner
	}
	if at&engine.Unticked != 0 {
		code += untickedCode
	}
	if reason := at.StopReason(); reason != 0 {
		code += stoppingCode * uint64(reason-1)
	}
	return code
}

// decodePosition is the inverse of encodePosition. flags includes those of the run state.
func (r *Reader) decodePosition(code uint64) (member, runState uint64, flags engine.Position) {
	runState = code % runStateCount
	if flags = runStateFlags[runState]; r.Version == 1 {
		return code / runStateCount, runState, flags
	}
	if reason := code % positionCodes / stoppingCode; reason != 0 {
		flags.SetStopReason(uint8(reason + 1))
	}
	if code&untickedCode != 0 {
		flags |= engine.Unticked
	}
	return code / positionCodes, runState, flags
}
