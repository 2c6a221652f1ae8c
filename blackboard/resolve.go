package blackboard

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/internal/suggest"
)

// bind returns the variable that v, a key without a slot, refers to in b's node.
func (v *variable) bind(b *core.Builder, mayWrite bool) *variable {
	node := bridge.Compiled(b)
	if v.isConstant {
		versionCount := len(node.Versions)
		if v.isComputed && !v.typed.compileGetter(b) {
			b.Errorf("the function that computes %q is nil", v.text)
		}
		v.versions = node.Versions[versionCount:]
		return v
	}
	bound := v.resolve(b, scopeOf(b))
	storage := bound.storageOrSelf()
	keyinfo.UseKey((*exposed)(storage), node)
	if storage.scope != nil {
		node.DependOn(storage.scope)
	}
	if storage.isComputed {
		node.Versions = append(node.Versions, storage.versions...)
	} else {
		node.Versions = append(node.Versions, storage.version)
	}
	if mayWrite {
		storage.mayWrite.Store(true)
	}
	return bound
}

// resolve returns the declared variable of v's name and type. After reporting a
// compile error it returns v.
func (v *variable) resolve(b *core.Builder, s *scope) *variable {
	found, err := s.find(v.name, v.valueType)
	if err != nil {
		b.Errorf("%w", err)
		return v
	}
	return found
}

// findInAgent returns one of the keys that an agent or a team has for its whole life.
func findInAgent(board core.Agent, name string, expected reflect.Type) (*variable, error) {
	header := bridge.Header(board.Context())
	if header.IsRemoved() {
		return nil, core.ErrGone
	}
	v, err := agentScope(header.Program()).find(name, expected)
	if err != nil {
		err = explainLocal(header.Program(), name, err)
	}
	return v, err
}

// explainLocal replaces the error of a look-up if the brain has the key only for a behavior's run.
func explainLocal(program *engine.Program, name string, err error) error {
	if all := agentScope(program); all == nil || all.vars[name] == nil {
		for _, key := range keyinfo.KeysOf(program).Declared {
			if key.Name() == name {
				return fmt.Errorf("key %q is local to %s, and only what runs there can reach it", name, bridge.Node(key.Node).ID())
			}
		}
	}
	return err
}

func (s *scope) find(name string, expected reflect.Type) (*variable, error) {
	for at := s; at != nil; at = at.outer {
		switch v := at.vars[name]; {
		case v == nil:
		case v.valueType == expected:
			return v, nil
		default:
			return nil, fmt.Errorf("key %q is declared as %v but used as %v", name, v.valueType, expected)
		}
	}
	var known []string
	for at := s; at != nil; at = at.outer {
		known = append(known, slices.Sorted(maps.Keys(at.vars))...)
	}
	hint := suggest.Hint(name, known)
	if hint == "" {
		hint = "; declare it with blackboard.With"
	}
	return nil, fmt.Errorf("unknown key %q%s", name, hint)
}
