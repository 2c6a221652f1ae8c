package think

import (
	"time"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
)

// duration is a compiled duration setting. The zero duration is the literal 0.
type duration struct {
	// isEnabled is false for a literal 0, which needs no slot or timer.
	isEnabled bool
	literal   time.Duration
	variable  *blackboard.Var[time.Duration] // or nil
}

// bindDuration compiles a time.Duration or a key as a parameter of b's node.
func bindDuration(b *core.Builder, name string, setting any) duration {
	if key, isKey := setting.(blackboard.Key[time.Duration]); isKey {
		literal, isLiteral := key.Literal()
		if !isLiteral {
			b.Param(name, key)
			return duration{isEnabled: true, variable: key.BindReadOnly(b)}
		}
		setting = literal
	}
	literal, _ := setting.(time.Duration)
	if b.Param(name, literal); literal < 0 {
		b.Errorf("the %s is %v; it must not be negative", name, literal)
	}
	return duration{isEnabled: literal > 0, literal: literal}
}

// isZeroLiteral reports whether a setting is absent or always 0.
func isZeroLiteral(setting any) bool {
	if key, isKey := setting.(blackboard.Key[time.Duration]); isKey {
		literal, isLiteral := key.Literal()
		return isLiteral && literal == 0
	}
	return setting == nil || setting == time.Duration(0)
}

func (d *duration) get(c *core.Context) time.Duration {
	if d.variable != nil {
		return d.variable.Get(c)
	}
	return d.literal
}
