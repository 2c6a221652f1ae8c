package engine

import (
	"fmt"
	"math"
	"time"
)

// Never is the due time of an inactive timer.
const Never = time.Duration(math.MaxInt64)

// Later returns now+delay, saturating at Never. A negative delay counts as 0.
func Later(now, delay time.Duration) time.Duration { return now + min(max(delay, 0), Never-now) }

// CheckStep returns an error if dt is negative or overflows the clock.
func CheckStep(now, dt time.Duration) error {
	switch {
	case dt < 0:
		return fmt.Errorf("the time step dt=%v is negative", dt)
	case dt >= Never-now:
		return fmt.Errorf("the time step dt=%v overflows the clock: now+dt must be less than %v", dt, Never)
	}
	return nil
}
