// Package lua lets brain files include Lua 5.1 scripts, which define actions, goals,
// conditions and scores:
//
//	function condition.scared() return health < 0.3 end
//
//	function action.pace()
//	  state.steps = (state.steps or 0) + 1
//	  if state.steps > 10 then return SUCCESS end
//	  return walk(2)
//	end
//
// A script sees what expressions see, and can call the catalog's actions. It has no
// other way to the world, its time and randomness are the agent's, and all that it keeps
// is in the agent's slots. So snapshots, replays and crowds stay exact. A call that
// passes [MaxSteps] is aborted; that and any other error is a runtime error of the agent.
package lua

import (
	"cmp"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
)

// Format returns the format of files named *.lua, for [load.Loader.Formats].
func Format[T any]() load.Format[T] { return scriptFormat[T]{} }

type scriptFormat[T any] struct{}

func (scriptFormat[T]) Recognizes(name string, _ []byte) bool { return recognizes(name) }

func (scriptFormat[T]) Read(u *load.Unit[T]) { readFile((*load.Unit[ext.Value])(u)) }

func recognizes(name string) bool {
	return strings.EqualFold(path.Ext(name), ".lua")
}

func readFile(u *load.Unit[ext.Value]) {
	compiled, column := compile(u.Name, u.Data)
	s := &source{
		script: compiled, unit: u, lines: strings.Split(string(u.Data), "\n"),
		values: map[string]load.Entry{}, uses: map[*leaf]*reachabilityAnalysis{}, linking: map[*leaf]bool{},
	}
	for _, f := range compiled.faults {
		at := s.position(mention{line: f.line})
		at.Column = cmp.Or(column, at.Column)
		u.Errorf(at, "%v", f.err)
	}
	if compiled.faults != nil {
		u.Abandon()
		return
	}
	u.Extend(s.register)
}

// source is a script in one load.
type source struct {
	script *script
	unit   *load.Unit[ext.Value]
	lines  []string
	// values has the catalog's senses and conditions.
	values  map[string]load.Entry
	uses    map[*leaf]*reachabilityAnalysis
	linking map[*leaf]bool
}

// position returns the position of a name on its line, or else that of the line's text.
func (s *source) position(at mention) core.Source {
	n := min(max(at.line, 1), len(s.lines))
	line := s.lines[n-1]
	offset := strings.Index(line, at.name)
	if at.name == "" || offset < 0 {
		offset = len(line) - len(strings.TrimLeft(line, " \t"))
	}
	return core.Source{File: s.script.name, Line: n, Column: 1 + utf8.RuneCountInString(line[:offset])}
}

func (s *source) register(c *load.Catalog[ext.Value]) {
	taken := map[string]bool{}
	for _, e := range c.Entries() {
		taken[e.Name] = taken[e.Name] || !e.BuiltIn && e.Role != load.EventRole
		if !e.BuiltIn && (e.Role == load.SenseRole || e.Role == load.ConditionRole) {
			s.values[e.Name] = e
		}
	}
	for _, l := range s.script.leaves {
		if taken[l.name] {
			s.unit.Errorf(s.position(mention{line: l.line}), "the game or a script has %q already; give this %s another name", l.name, l.kind)
			continue
		}
		taken[l.name] = true
		switch l.kind {
		case conditionKind:
			c.DefineCondition(l.name, func(a *load.Args[ext.Value]) core.Condition[ext.Value] { return s.link(l, a).condition() })
		case scoreKind:
			c.DefineSense(l.name, expression.Number, func(a *load.Args[ext.Value]) *expression.Term { return s.link(l, a).score() })
		default:
			c.Define(l.name, func(a *load.Args[ext.Value]) core.Behavior[ext.Value] { return s.link(l, a).behavior() }).Role = load.Role(l.kind)
		}
	}
}
