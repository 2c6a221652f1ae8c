package inspect

import (
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/values"
	"github.com/wits-go/wits/internal/keyinfo"
)

// overrides lists the keys of the agent on the page that have been written, and so
// no longer follow their defaults. A trace does not hold that, so it is of the present.
type overrides struct {
	Agent string     `json:"agent"`
	Keys  []override `json:"keys"`
}

type override struct {
	Key     string `json:"key"`
	Owner   int32  `json:"owner"`
	Default string `json:"default"`
}

func (in *Inspector) overridesOf(agent string) overrides {
	found := overrides{Agent: agent, Keys: []override{}}
	if in.agents[agent] == nil {
		return found
	}
	m, err := in.mindOf(agent)
	if err != nil {
		return found
	}
	for _, key := range keyinfo.KeysOf(m.Program()).Declared {
		c := (*core.Context)(keyinfo.RunningFrame(m, key.Node))
		if c == nil || !key.Written(c) {
			continue
		}
		in.reportPanic(values.CatchPanic("the function that computes a key's default", func() {
			if value, has := key.Default(c); has {
				text, err := values.Format(value)
				in.reportPanic(err)
				found.Keys = append(found.Keys, override{key.Name(), key.Node.Index, text})
			}
		}))
	}
	return found
}
