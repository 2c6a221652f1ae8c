package btcpp

import (
	"fmt"
	"math"
	"time"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/btcpp/internal/node"
	"github.com/wits-go/wits/load/btcpp/internal/script"
	"github.com/wits-go/wits/load/expression"
)

func bound[V any](t *expression.Term) node.Input[V] {
	return func(b *core.Builder) func(*core.Context) (V, bool) { return script.Bind[V](b, t) }
}

func converted[V any](input node.Input[int], convert func(int) V) node.Input[V] {
	return func(b *core.Builder) func(*core.Context) (V, bool) {
		get := input(b)
		return func(c *core.Context) (V, bool) {
			n, ok := get(c)
			return convert(n), ok
		}
	}
}

func fixed[V any](value V) node.Input[V] {
	get := func(*core.Context) (V, bool) { return value, true }
	return func(*core.Builder) func(*core.Context) (V, bool) { return get }
}

func (s *site) flag(name string, fallback bool) node.Input[bool] {
	return bound[bool](s.value(name, expression.Boolean, expression.Boolean.Literal(fallback)))
}

func (s *site) rate() node.Input[float64] {
	return bound[float64](s.value("hz", expression.Number, expression.Number.Literal(10.0)))
}

// count reads an integer. If that is a literal, check validates it.
func (s *site) count(name string, fallback *expression.Term, check func(int) error) *expression.Term {
	t := s.value(name, expression.Integer, fallback)
	if n, fixed := script.Fixed[int](t); fixed && s.Get(name) != nil {
		if err := check(n); err != nil {
			s.errorAt(s.Get(name).Offset, "%s: %v", name, err)
		}
	}
	return t
}

func atLeast(minimum int) func(int) error {
	return func(n int) error {
		if n < minimum {
			return fmt.Errorf("%d is less than %d", n, minimum)
		}
		return nil
	}
}

func (s *site) times(name string) node.Input[int] { return bound[int](s.count(name, nil, atLeast(-1))) }

func (s *site) retries() node.Input[int] {
	return bound[int](s.count("number_of_retries", expression.Integer.Literal(1), atLeast(0)))
}

func (s *site) threshold(name string, fallback int) node.Input[int] {
	return bound[int](s.count(name, expression.Integer.Literal(fallback), func(n int) error {
		_, err := node.Threshold(n, len(s.Children))
		return err
	}))
}

func (s *site) milliseconds(name string) node.Input[time.Duration] {
	return converted(bound[int](s.count(name, nil, atLeast(0))), func(n int) time.Duration {
		return min(max(time.Duration(n), 0), math.MaxInt64/time.Millisecond) * time.Millisecond
	})
}

func (s *site) status(name, fallback string) node.Input[node.Status] {
	text := s.value(name, expression.Text, expression.Text.Literal(fallback))
	index := s.make(s.Get(name), expression.Integer, func() *expression.Term {
		return script.OneOf(text, "RUNNING", "SUCCESS", "FAILURE", "SKIPPED")
	})
	return converted(bound[int](index), func(i int) node.Status { return node.Running + node.Status(i) })
}
