// Package goals builds goal-driven behavior: goals that break down into
// subgoals, monitor their own progress, and are planned again when they fail.
//
// An [Atomic] goal does the work. A [Sequence] has fixed subgoals; [ForEach] and
// [Plan] decide theirs at run time. An [Agenda] takes orders and interruptions.
// Any behavior can be a subgoal, and a goal fits wherever a behavior does.
// [StackOf] shows what an agent is pursuing. For asynchronous requests, see [core.Await].
package goals

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
