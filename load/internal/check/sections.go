package check

import (
	"strconv"

	"github.com/wits-go/wits/load/internal/registry"
)

// readBrainFile declares all that a brain file names. Its behaviors are checked once all files are read.
func (u *Unit) readBrainFile() {
	s := Scope{File: u.File}
	top, isMalformed := s.parse(u.Name, isJSON(u.Name))
	if isMalformed && !s.isMuted {
		s.isMuted = true
		defer func() { s.isMuted = false }()
	}
	if !s.checkVersion(top) {
		s.IsAbandoned = true
		return
	}
	file := s.bindPart(registry.FilePart, top.Source, top)
	s.checkName(file.findValue("about"))
	for _, item := range file.findValue("include").asList() {
		u.include(s.bindPart(registry.IncludePart, item.Source, item))
	}
	for _, item := range file.findValue("events").asList() {
		s.declareEvents(item)
	}
	for name, value := range s.entries(file, "constants") {
		s.declareConstant(name, value, file.findValue("constants").isListForm())
	}
	for name, values := range s.entries(file, "personalities") {
		s.Personalities = append(s.Personalities, &Personality{Name: s.checkName(name), Source: name.Source, settings: values})
	}
	for name, value := range s.entries(file, "keys") {
		s.declareKey(s.checkKeyDeclaration(AgentKey, name, value))
	}
	for name, body := range s.entries(file, "behaviors") {
		if s.declareBehavior(name, body); u.main == "" {
			u.SetMain(name.Source, name.Text)
		}
	}
	if u.mainValue = file.findValue("main"); u.mainValue != nil {
		u.SetMain(u.mainValue.Source, s.checkName(u.mainValue))
	} else {
		s.warnOfKeyOrder(file.findValue("behaviors"), `the main behavior, since there is no "main"`)
	}
}

func (f *File) checkVersion(top *Value) bool {
	v := top.Get("wits")
	if v == nil {
		f.Errorf(top.Source, "this is not a brain file, which starts with \"wits: %d\"", registry.Version)
		return false
	}
	switch version, err := strconv.ParseFloat(v.Text, 64); {
	case err == nil && version > registry.Version:
		f.Errorf(v.Source, "the file has version %s of the format, and this release reads up to %d", v.Text, registry.Version)
	case version != registry.Version:
		f.Errorf(v.Source, "the version of the format must be %d, not %s", registry.Version, v.describe())
	default:
		return true
	}
	return false
}

func (u *Unit) include(part *Node) {
	s := Scope{File: u.File}
	file := s.checkName(part.findValue("file"))
	if file == "" {
		return
	}
	main, alias := u.Include(part.Source, file), s.checkName(part.findValue("as"))
	switch {
	case alias == "" || alias == main || s.IsAbandoned:
	case main == "":
		s.Errorf(part.Source, "%q has no main behavior to call %q", file, alias)
	default:
		s.defineBehavior(part.Source, registry.NewDefinition(alias, registry.ActionRole), func(b *Behavior) {
			b.Body = u.Scope().CheckUse(Use{Leaf: Leaf{Type: main, Source: part.Source}})
		})
	}
}
