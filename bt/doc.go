// Package bt builds behavior trees.
//
// Sequences, selectors, inverters and guards are compiled away: each leaf knows
// where to go on success and on failure, and a tick resumes at the running leaf
// however deep it lies. Any [core.Behavior] can be a leaf, and every tree is one.
package bt

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
