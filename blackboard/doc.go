// Package blackboard gives agents typed, named values that behaviors share.
// Using it is optional: hooks may as well read the user's own struct.
//
// A [Key] is declared for a behavior and all below it, by [With] for the whole
// life of the agent or by [Local] for one run. Behaviors that use it are bound
// to its slot when the brain is compiled, so a key that is not declared, or is
// declared with another type, is a compile error, and nothing is looked up in a
// tick. Agents that join a [Team] share the keys marked [Key.Shared].
package blackboard

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
