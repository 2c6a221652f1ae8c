package snapshot

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/codec"
	"github.com/wits-go/wits/internal/engine"
)

// Option describes something outside the agents to saving and restoring. Pass the same options to both.
type Option struct {
	proxiedType reflect.Type
	converter   codec.ProxyConverter

	isTeam bool
	name   string
	team   *engine.AgentHeader

	world any
}

// Refer serializes each P, a pointer, interface, function or channel, as the proxy that save
// returns for it: usually an ID, but any serializable value is allowed. Restoring calls load, and
// fails if that returns an error. Neither is called for nil.
//
// It also converts the values of a crowd's agents, whatever their type.
func Refer[P, S any](save func(P) S, load func(S) (P, error)) Option {
	return Option{proxiedType: reflect.TypeFor[P](), converter: codec.ProxyConverter{
		ProxyType: reflect.TypeFor[S](),
		Save: func(value, proxy reflect.Value) error {
			if save == nil {
				return fmt.Errorf("the save function of the Refer for %v is nil", value.Type())
			}
			*pointerTo[S](proxy) = save(*pointerTo[P](value))
			return nil
		},
		Load: func(proxy, value reflect.Value) (err error) {
			if load == nil {
				return errors.New("the load function of its Refer is nil")
			}
			*pointerTo[P](value), err = load(*pointerTo[S](proxy))
			return err
		},
	}}
}

func pointerTo[V any](v reflect.Value) *V { return v.Addr().Interface().(*V) }

// Team assigns a name to a team. Saving an agent that is in an unnamed team is an error. Restoring
// links the agent to the team of that name, or to none if team is nil.
//
// The snapshot of a crowd also holds the values of the named teams.
func Team(name string, team *blackboard.Team) Option {
	option := Option{isTeam: true, name: name}
	if team != nil {
		option.team = bridge.Header(team.Context())
	}
	return option
}

// World gives the crowd that [RestoreCrowd] creates its world, as [agent.Crowd.SetWorld]
// does, before any hook of an edited brain starts. The other functions ignore it.
func World(world any) Option { return Option{world: world} }

// settings holds the options of one call. A later option for the same type or name overrides an
// earlier one.
type settings struct {
	converters codec.ProxyConverters
	teams      map[string]*engine.AgentHeader
	world      any
}

func parseOptions(options []Option) (s settings) {
	if len(options) > 0 {
		s = settings{converters: codec.ProxyConverters{}, teams: map[string]*engine.AgentHeader{}}
	}
	for _, option := range options {
		switch {
		case option.isTeam:
			s.teams[option.name] = option.team
		case option.proxiedType != nil:
			s.converters[option.proxiedType] = option.converter
		case option.world != nil:
			s.world = option.world
		}
	}
	return s
}

// invertNames inverts a map, skipping nil values. A value with two names is an error, which calls it noun.
func invertNames[V any](values map[string]*V, noun string) (names map[*V]string, err error) {
	if len(values) == 0 {
		return nil, nil
	}
	names = make(map[*V]string, len(values))
	for name, value := range values {
		if other, isNamed := names[value]; isNamed {
			return nil, fmt.Errorf("%w: one %s is named both %q and %q", ErrUnsavable, noun, min(name, other), max(name, other))
		}
		if value != nil {
			names[value] = name
		}
	}
	return names, nil
}
