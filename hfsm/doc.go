// Package hfsm builds hierarchical state machines (statecharts): nested states and
// orthogonal regions that each run behaviors, with history, final states, timeouts
// and deferred events. Transitions are selected, and states exited and entered, as
// in W3C SCXML.
//
// A tick polls the [Def.When] transitions of the active states, deepest first,
// and takes at most one step. Then it ticks the active states, parents first. In
// each region, an event is offered to the deepest state's behaviors, then to that
// state's transitions, then to its parent's behaviors, and so on.
//
// A target is the name of a state. It is resolved among the source's siblings, then
// its descendants, then its siblings' descendants, and then likewise for each ancestor.
// A path such as "left/idle" disambiguates. A transition with no target only runs its
// actions. One with several targets enters different regions of a parallel state.
//
// Agent.States in package agent returns the active states.
package hfsm

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
