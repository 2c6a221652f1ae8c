package engine

import (
	"unsafe"

	"github.com/wits-go/wits/internal/erasure"
)

// Host is the interface of a crowd to its agents.
type Host interface {
	// Wake schedules the agent if it is asleep.
	Wake(*AgentHeader)
	// InRound reports whether other agents may be running concurrently.
	InRound() bool
	// ReportDropped receives a message that one of its agents has dropped.
	ReportDropped(*AgentHeader, Message)
	// Defer calls a function on behalf of one of its agents after the round.
	Defer(*AgentHeader, func())
	// World returns the value that agent.World returns to its agents.
	World() any
	// Subscribe records that one of its agents has joined a team for a key.
	Subscribe(*Subscription)
	// Unsubscribe undoes Subscribe.
	Unsubscribe(*Subscription)
	// DeferArm reports whether other workers may be using a disarmed subscription's
	// topic or agent. If so, it calls Arm after the round.
	DeferArm(*Subscription) bool
}

type membership uint8

const (
	standalone membership = iota
	inCrowd               // the block comes from a Pool, and a Host immediately precedes it
	removed
)

// hostOffset is the distance from a pooled block's Host to its AgentHeader. It is a
// multiple of every alignment.
const hostOffset = unsafe.Sizeof(Host(nil))

// Host returns the agent's crowd, or nil.
func (h *AgentHeader) Host() Host {
	if h.membership != inCrowd {
		return nil
	}
	return *h.host()
}

func (h *AgentHeader) host() *Host { return (*Host)(unsafe.Add(unsafe.Pointer(h), -int(hostOffset))) }

// Wake notifies the agent's crowd, if any, that the agent has work.
func (h *AgentHeader) Wake() {
	if h.membership == inCrowd && h.Flags&Busy == 0 {
		h.Host().Wake(h)
	}
}

// IsRemoved reports whether h is a tombstone for an agent that has left its crowd.
func (h *AgentHeader) IsRemoved() bool { return h.membership == removed }

// NewTombstone returns a header for the program whose IsRemoved is true.
func NewTombstone(p *Program) *AgentHeader {
	h := Allocate[AgentHeader](p.Root)
	h.Init(p, 0)
	h.membership = removed
	h.Value = erasure.ZeroValueAt(p.ValueSlot().address(&h.Root), p.Value.Size())
	return h
}

// HeaderOf returns the struct whose first field is h. Its type must be H.
func HeaderOf[H any](h *AgentHeader) *H { return (*H)(unsafe.Pointer(h)) }
