// Package looplab connects wits with github.com/looplab/fsm. [New] builds a
// machine from that library's events, [Export] converts in the other direction, and [Run]
// runs one of its machines, callbacks and all, as a behavior.
package looplab

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
