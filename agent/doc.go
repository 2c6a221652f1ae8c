// Package agent compiles a definition into a brain, and runs agents with it.
//
// A [Brain] is immutable, and any number of agents and goroutines can share
// it. An [Agent] is the user's value and one small block of memory; one
// goroutine at a time may use it.
//
// A [Crowd] runs many agents on any number of cores with the same results. It
// skips idle agents, recovers their panics, and delivers their messages. Hooks reach
// shared application state through [World] and [Defer].
package agent
