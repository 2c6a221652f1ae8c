// Package trace records what agents do, so that it can be studied without the game.
//
// A [Recorder] watches chosen agents and takes a [Frame] of each in every tick:
// the active nodes, the goal stack, the blackboard, all that the agent reported,
// and a hash of its state. It writes them to a file, or keeps only the latest.
// [Read] opens a file, and [Diff] finds where two runs part.
//
// A trace that one release has written opens whole in every later one.
package trace
