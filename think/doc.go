// Package think chooses among behaviors by how desirable each is.
//
// [Best], [Weighted] and [Ranked] are arbiters: they score their options on an
// interval, when the running one ends, and on events, and run the winner. A score
// is a number, a function, a [Need], or a product of considerations ([Consider])
// shaped by a [Curve]. [ForEach] scores an option once for each target. [Explain]
// tells why an agent chose as it did.
//
// The highest score wins, and the first declared wins a tie. A score of zero,
// below zero or NaN never wins.
package think

import "github.com/wits-go/wits/core/ext"

func init() { ext.RegisterPackage() }
