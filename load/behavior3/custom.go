package behavior3

import (
	"strconv"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/expression"
	"github.com/wits-go/wits/load/internal/spelling"
)

// prepare does what needs all files to have been read, and must come before any
// node is built: it declares the keys that custom nodes write to. Detached nodes come
// last, so they decide no type, but a tree still loads while its writer is detached.
func (f *file) prepare() {
	if f.catalogIndex != nil {
		return
	}
	f.catalogIndex = new(spelling.NewIndex(f.Catalog().Entries(), load.ActionRole, load.GoalRole, load.ConditionRole, load.DecoratorRole, load.CompositeRole))
	var detached []*site
	for _, t := range f.trees {
		attached := t.attached()
		for id, v := range t.all.Entries() {
			if s := t.siteOf(v); attached[id.Text] {
				s.declareOutputs()
			} else {
				detached = append(detached, s)
			}
		}
	}
	for _, s := range detached {
		s.declareOutputs()
	}
}

func (s *site) declareOutputs() {
	entry, known := s.entry()
	if !known {
		return
	}
	for _, p := range s.properties {
		param, _ := spelling.Param(entry, p.key.Text)
		if name := p.value.Text; param.Form == load.Output && param.Type != (expression.Type{}) && !s.Names(s.Source).Has(name) {
			s.Declare(p.value.Source, name, param.Type, expression.Settings{})
		}
	}
}

// entry finds the catalog's node, or the behavior of a brain file, that the site
// names. To replace a node of behavior3, the catalog's must be spelled the same.
func (s *site) entry() (load.Entry, bool) {
	_, builtIn := arities[s.Type]
	if name := s.catalogIndex.Find(s.Type); name == s.Type || name != "" && (!builtIn || s.Type == "Log") {
		return s.Catalog().Node(name)
	}
	if builtIn || s.titles[s.Type] > 0 {
		return load.Entry{}, false
	}
	return s.Entry(s.Type)
}

func (s *site) custom(entry load.Entry) core.Behavior[ext.Value] {
	use := load.Use[ext.Value]{Leaf: s.Leaf, Args: map[string]*expression.Term{}, Children: s.children}
	use.Type, use.FromCatalog = entry.Name, s.catalogIndex.Find(entry.Name) != ""
	isValid := true
	for _, p := range s.properties {
		switch param, err := spelling.Param(entry, p.key.Text); {
		case err != nil:
			s.Errorf(p.key.Source, "%v", err)
			isValid = false
		case use.Args[param.Name] != nil:
			s.Errorf(p.key.Source, "%q is given twice", param.Name)
		case p.value.Kind == load.Scalar && p.value.Text == "" && (param.Type != expression.Text || param.Form == load.Output):
			// The editor keeps a field that was left empty.
		default:
			use.Args[param.Name] = s.Argument(withUnit(p.value, param), param)
			isValid = isValid && use.Args[param.Name] != nil
		}
	}
	for _, param := range spelling.Values(entry) {
		if isValid && !param.Optional && use.Args[param.Name] == nil {
			s.Errorf(s.Source, "%q needs the property %q", entry.Name, param.Name)
			isValid = false
		}
	}
	if !isValid {
		return placeholder()
	}
	return s.Node(use)
}

// withUnit takes a bare number for milliseconds where a duration is needed.
func withUnit(v *load.Value, param load.ParamInfo) *load.Value {
	number, err := strconv.ParseFloat(strings.TrimSpace(v.Text), 64)
	if err != nil || param.Type != expression.Duration {
		return v
	}
	return &load.Value{Kind: load.Scalar, Text: strconv.FormatFloat(number, 'f', -1, 64) + "ms", Source: v.Source}
}
