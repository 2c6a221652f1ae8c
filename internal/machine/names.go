package machine

import (
	"fmt"
	"sort"
	"strings"

	"github.com/wits-go/wits/internal/suggest"
)

// maxSuggestions limits the unknown names of a machine for which a similar name is searched.
const maxSuggestions = 20

// UnknownStateError is the compile error for a name that matches no state.
type UnknownStateError struct{ Name, hint string }

func (e *UnknownStateError) Error() string { return fmt.Sprintf("unknown state %q%s", e.Name, e.hint) }

// nameIndex finds the states of a machine by name.
type nameIndex struct {
	names        []string
	states       map[string][]*state // in preorder
	children     map[childKey]*state
	unknownCount int
}

type childKey struct {
	parent *state
	name   string
}

// add reports false if s has a sibling of the same name.
func (n *nameIndex) add(s *state) bool {
	if n.states == nil {
		n.states, n.children = map[string][]*state{}, map[childKey]*state{}
	}
	key := childKey{s.parent, s.description().Name}
	if n.children[key] != nil {
		return key.name == "" // An empty name is reported separately.
	}
	n.children[key], n.states[key.name] = s, append(n.states[key.name], s)
	n.names = append(n.names, key.name)
	return true
}

// resolve returns the state that a name or a path denotes in source. It searches the children
// of scope, the descendants of source and those of scope, and repeats with each ancestor of scope.
func (n *nameIndex) resolve(name string, source, scope *state) (*state, error) {
	path := []string{name}
	if n.states[name] == nil {
		path = strings.Split(name, "/")
	}
	found, err := n.findNearest(path[0], source, scope)
	for _, child := range path[1:] {
		if found != nil {
			found = n.children[childKey{found, child}]
		}
	}
	if found != nil || err != nil {
		return found, err
	}
	hint := ""
	if n.unknownCount++; n.unknownCount <= maxSuggestions {
		hint = suggest.Hint(name, n.names)
	}
	return nil, &UnknownStateError{name, hint}
}

func (n *nameIndex) findNearest(name string, source, scope *state) (*state, error) {
	matches := n.states[name]
	if len(matches) == 1 {
		return matches[0], nil
	}
	for ; scope != nil && matches != nil; scope = scope.parent {
		if child := n.children[childKey{scope, name}]; child != nil {
			return child, nil
		}
		for _, top := range []*state{source, scope} {
			later := matches[sort.Search(len(matches), func(i int) bool { return matches[i].order > top.order }):]
			switch {
			case len(later) > 1 && top.contains(later[1]):
				return nil, fmt.Errorf("%q could be %q or %q; write the path", name, later[0].formatPath(top), later[1].formatPath(top))
			case len(later) > 0 && top.contains(later[0]):
				return later[0], nil
			}
		}
	}
	return nil, nil
}

// formatPath returns the path of s relative to its ancestor top.
func (s *state) formatPath(top *state) string {
	if s.parent == top {
		return s.description().Name
	}
	return s.parent.formatPath(top) + "/" + s.description().Name
}
