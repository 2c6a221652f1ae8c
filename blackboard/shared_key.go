package blackboard

import (
	"maps"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/engine"
)

// SharedKeys implements engine.SharedKeyProvider, through which snapshots and reloading keep
// agents in their teams.
func (s *scope) SharedKeys() (keys []engine.SharedKey) {
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		if v := s.vars[name]; v.isShared {
			keys = append(keys, (*sharedKey)(v))
		}
	}
	return keys
}

// sharedKey is a variable as an engine.SharedKey and an engine.Listener.
type sharedKey variable

func (k *sharedKey) Name() string { return k.name }

func (k *sharedKey) Team(agent *engine.AgentHeader) *engine.AgentHeader {
	if shared := k.link.Of(&agent.Root).shared; shared != nil {
		return &shared.team.header
	}
	return nil
}

func (k *sharedKey) IsHeldBy(team *engine.AgentHeader) bool { return k.findIn(team) != nil }

func (k *sharedKey) Bind(agent, team *engine.AgentHeader) {
	(*variable)(k).unlink(&agent.Root)
	if team != nil {
		(*variable)(k).linkTo(&agent.Root, k.findIn(team))
	}
}

// findIn returns the team's variable of the key's name and type, or nil.
func (k *sharedKey) findIn(team *engine.AgentHeader) *variable {
	if shared := varsOf(engine.HeaderOf[Team](team))[k.name]; shared != nil && shared.valueType == k.valueType {
		return shared
	}
	return nil
}

func (k *sharedKey) QueueChangeEvent(f *engine.Frame) {
	(*variable)(k).queueChangeEvents((*core.Context)(f), k.parameterEvents)
}

func (k *sharedKey) ReportChange(f *engine.Frame) { (*variable)(k).reportChange((*core.Context)(f)) }

func (k *sharedKey) MayWrite() bool { return k.mayWrite.Load() }
