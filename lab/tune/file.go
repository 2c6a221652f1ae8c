package tune

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
)

// File returns a study of some of a brain file's constants, which still needs opponents and
// worlds. Each of params names a constant and its values:
//
//	k=0.05:1        a range
//	wait=100ms:2s   a range of durations
//	k=0.01:10:log   a range that is spaced by ratio
//	n=1:50:whole    the whole numbers of a range; it can be log as well
//	k=0:1:0.25      every step of a range
//	k=0.1,0.2,0.5   a list
//	k               the range from the constant's min to its max
//
// The file is not written to, and changes to it after File returns do not reach the study.
// Mistakes in the file are a [*load.Errors].
func File[T any](loader load.Loader[T], fsys fs.FS, name string, params ...string) (Study[T], error) {
	loader.Freeze = true
	file, err := loader.Load(fsys, name)
	if err != nil {
		return Study[T]{}, err
	}
	if len(params) == 0 {
		return Study[T]{}, fmt.Errorf("name at least one parameter to tune (%s)", listConstants(file.Constants))
	}
	var study Study[T]
	for _, text := range params {
		p, err := parseParam(text, file.Constants)
		if err != nil {
			return Study[T]{}, fmt.Errorf("parameter %q: %w", text, err)
		}
		if p.Constant.Drawn {
			// No one value plays as the file does.
			if study.Own, err = file.Brain(); err != nil {
				return Study[T]{}, err
			}
		}
		study.Params = append(study.Params, p)
	}
	texts := fstest.MapFS{}
	for _, path := range file.Files {
		texts[path] = &fstest.MapFile{}
		if texts[path].Data, err = fs.ReadFile(fsys, path); err != nil {
			return Study[T]{}, err
		}
	}
	study.Brain = brainOf(loader, texts, name, study.Params)
	return study, nil
}

// brainOf returns a function that loads a file with other values for some of its constants.
func brainOf[T any](loader load.Loader[T], fsys fs.FS, name string, params []Param) func([]float64) (*agent.Brain[T], error) {
	return func(values []float64) (*agent.Brain[T], error) {
		changed := loader
		changed.Constants = map[string]float64{}
		maps.Copy(changed.Constants, loader.Constants)
		for i, p := range params {
			changed.Constants[p.Name] = values[i]
		}
		file, err := changed.Load(fsys, name)
		if err != nil {
			return nil, err
		}
		return file.Brain()
	}
}

func parseParam(text string, constants []load.Constant) (Param, error) {
	name, values, given := text, "", false
	if i := strings.LastIndexByte(text, '='); i >= 0 {
		name, values, given = text[:i], text[i+1:], true
	}
	name = strings.TrimSpace(name)
	i := slices.IndexFunc(constants, func(c load.Constant) bool { return c.Name == name })
	if i < 0 {
		return Param{}, fmt.Errorf("unknown constant %q%s (%s)", name, suggest.Hint(name, namesOf(constants)), listConstants(constants))
	}
	c := constants[i]
	p := Param{Name: name, Own: c.Value, Duration: c.Duration, Constant: &c}
	if !given {
		if p.Low, p.High = c.Min, c.Max; math.IsInf(c.Min, 0) || math.IsInf(c.Max, 0) {
			return Param{}, errors.New("add =LOW:HIGH, or give the constant a min and a max in the file")
		}
		return p, p.check()
	}
	if err := p.parseValues(values); err != nil {
		return Param{}, err
	}
	for _, value := range p.extremes() {
		if value < c.Min {
			return Param{}, fmt.Errorf("%s is below the min of %s at %v", p.format(value), p.format(c.Min), c.Source)
		}
		if value > c.Max {
			return Param{}, fmt.Errorf("%s is above the max of %s at %v", p.format(value), p.format(c.Max), c.Source)
		}
	}
	return p, nil
}

func namesOf(constants []load.Constant) (names []string) {
	for _, c := range constants {
		names = append(names, c.Name)
	}
	return names
}

func listConstants(constants []load.Constant) string {
	if len(constants) == 0 {
		return `the file has no constants; declare numbers and durations under "constants:"`
	}
	return "the constants are " + strings.Join(namesOf(constants), ", ")
}

// plain matches text that means itself in YAML without quotes, unless it is "null".
var plain = regexp.MustCompile(`^[\pL\pN]([\pL\pN _.'-]*[\pL\pN_.])?$`)

func (p Param) isInJSON() bool {
	return strings.EqualFold(filepath.Ext(p.Constant.Source.File), ".json")
}

// formatChange returns the constant's entry or list item in its file, with another value.
func (p Param) formatChange(value float64) change {
	before, after := "", ""
	if p.Constant.InList && p.isInJSON() {
		before, after = "{", "}"
	} else if p.Constant.InList {
		before = "- "
	}
	start := p.Constant.Source
	start.Column -= len(before)
	return change{start, before + p.declaration(value) + after}
}

// declaration returns the constant's entry in its file, with another value.
func (p Param) declaration(value float64) string {
	c, inJSON := p.Constant, p.isInJSON()
	text := func(s string) string {
		if !inJSON && plain.MatchString(s) && !strings.EqualFold(s, "null") {
			return s
		}
		quoted, _ := json.Marshal(s) // Any string can be, and YAML reads it too.
		return string(quoted)
	}
	amount := func(v float64) string {
		if p.Duration {
			return text(p.format(v))
		}
		return p.format(v)
	}
	fields := []string{text("value") + ": " + amount(value)}
	if !math.IsInf(c.Min, 0) {
		fields = append(fields, text("min")+": "+amount(c.Min))
	}
	if !math.IsInf(c.Max, 0) {
		fields = append(fields, text("max")+": "+amount(c.Max))
	}
	if c.About != "" {
		fields = append(fields, text("about")+": "+text(c.About))
	}
	if len(fields) == 1 {
		return text(c.Name) + ": " + amount(value)
	}
	return text(c.Name) + ": {" + strings.Join(fields, ", ") + "}"
}
