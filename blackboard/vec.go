package blackboard

import (
	"fmt"
	"math"
)

// Vec is a point or a direction. Leave Z at zero in a flat world.
type Vec struct{ X, Y, Z float64 }

// Distance returns how far apart two points are.
func (v Vec) Distance(to Vec) float64 {
	x, y, z := v.X-to.X, v.Y-to.Y, v.Z-to.Z
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// String returns the vector as brain files write it, such as "[3, 4, 0]".
func (v Vec) String() string { return fmt.Sprintf("[%v, %v, %v]", v.X, v.Y, v.Z) }
