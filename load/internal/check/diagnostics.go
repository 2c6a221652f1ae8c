package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load/syntax"
)

// Error is one diagnostic in a file.
type Error struct {
	Source  core.Source
	Message string
	// Line is the text of the line, or empty if there is none.
	Line string
}

// Error returns "file:line:column: message", and below it the line with a caret under the column.
func (e *Error) Error() string {
	if e.Source.Line == 0 {
		return e.Source.File + ": " + e.Message
	}
	text := e.Source.String() + ": " + e.Message
	if strings.TrimSpace(e.Line) == "" {
		return text
	}
	const contextWidth = 60 // on each side of the column
	line := []rune(e.Line)
	column := min(max(e.Source.Column-1, 0), len(line))
	from, to := max(column-contextWidth, 0), min(column+contextWidth, len(line))
	excerpt := strings.Map(func(r rune) rune { return max(r, ' ') }, string(line[from:to]))
	return fmt.Sprintf("%s\n    %s\n    %*s", text, excerpt, column-from+1, "^")
}

// Errors is the error of a failed load.
type Errors struct {
	// List is sorted by file and position.
	List []*Error
	// Files has the files that were read or looked for, for watching them.
	Files []string
	// Foreign is set if a node, sense, event or type resembles no known name, as
	// when the files are for another catalog.
	Foreign bool
}

// Error returns all errors, one after the other.
func (e *Errors) Error() string {
	texts := make([]string, len(e.List))
	for i, err := range e.List {
		texts[i] = err.Error()
	}
	return strings.Join(texts, "\n")
}

// Diagnostics collects the errors and warnings of one load.
type Diagnostics struct {
	// Paths has the files that were read or looked for, and Sources the text of those that were read.
	Paths   []string
	Sources map[string]*syntax.Source
	// IsStopped is set once a limit is exceeded. Nothing more is read or reported.
	IsStopped bool

	errors, warnings []*Error
	errorCount       int // including muted ones
	seen             map[Error]bool
	// suppressed has the positions of nodes with errors, which would cause more when they are compiled.
	suppressed         map[core.Source]bool
	isMuted, isForeign bool
}

func newDiagnostics() Diagnostics {
	return Diagnostics{Sources: map[string]*syntax.Source{}, seen: map[Error]bool{}, suppressed: map[core.Source]bool{}}
}

// Errorf reports an error, unless the same one has been reported.
func (d *Diagnostics) Errorf(at core.Source, format string, args ...any) {
	if d.IsStopped {
		return
	}
	e := d.newDiagnostic(at, format, args)
	if e == nil {
		return
	}
	if d.errorCount++; d.errorCount > MaxErrors {
		e.Message, d.IsStopped = fmt.Sprintf("more than %d errors; the rest are omitted", MaxErrors), true
	}
	if !d.isMuted {
		d.errors = append(d.errors, e)
	}
}

// Warnf reports a warning, which does not fail the load.
func (d *Diagnostics) Warnf(at core.Source, format string, args ...any) {
	if len(d.warnings) == MaxErrors || d.isMuted {
		return
	}
	if warning := d.newDiagnostic(at, format, args); warning != nil {
		d.warnings = append(d.warnings, warning)
	}
}

// Fatalf reports that a limit is exceeded, and stops the load.
func (d *Diagnostics) Fatalf(at core.Source, format string, args ...any) {
	d.Errorf(at, format, args...)
	d.IsStopped = true
}

// newDiagnostic returns nil for a duplicate. It cuts the middle out of a message that quotes a huge text.
func (d *Diagnostics) newDiagnostic(at core.Source, format string, args []any) *Error {
	const halfLength = 250
	e := Error{Source: at, Message: fmt.Sprintf(format, args...)}
	if length := len(e.Message); length > 2*halfLength {
		e.Message = strings.ToValidUTF8(e.Message[:halfLength]+" … "+e.Message[length-halfLength:], "")
	}
	if d.seen[e] {
		return nil
	}
	d.seen[e] = true
	return &e
}

// HasErrors reports whether the load fails.
func (d *Diagnostics) HasErrors() bool { return len(d.errors) > 0 }

// Suppress marks the node at a position as one whose compile errors follow from a reported error.
func (d *Diagnostics) Suppress(at core.Source) { d.suppressed[at] = true }

// IsSuppressed reports whether [Diagnostics.Suppress] has been called for a position.
func (d *Diagnostics) IsSuppressed(at core.Source) bool { return d.suppressed[at] }

// Err returns the errors as an [*Errors], or nil. Call it once.
func (d *Diagnostics) Err() error {
	if !d.HasErrors() {
		return nil
	}
	for _, e := range d.errors {
		if source := d.Sources[e.Source.File]; source != nil {
			e.Line = source.Line(e.Source.Line)
		}
		if len(e.Line) < 1_000 && strings.Contains(e.Line, "\u00a0") {
			e.Message += " (this line has a no-break space, as text copied from the web does; type a plain one)"
		}
	}
	d.sortByPosition(d.errors[:min(len(d.errors), MaxErrors)])
	return &Errors{d.errors, d.Paths, d.isForeign}
}

// Warnings returns the warnings, sorted by file and position.
func (d *Diagnostics) Warnings() []*Error {
	d.sortByPosition(d.warnings)
	return d.warnings
}

func (d *Diagnostics) sortByPosition(diagnostics []*Error) {
	slices.SortStableFunc(diagnostics, func(a, b *Error) int {
		return cmp.Or(slices.Index(d.Paths, a.Source.File)-slices.Index(d.Paths, b.Source.File),
			a.Source.Line-b.Source.Line, a.Source.Column-b.Source.Column)
	})
}

// noteSuggestion returns the suggestion for a name that a catalog could have, and records if there is none.
func (d *Diagnostics) noteSuggestion(suggestion string) string {
	d.isForeign = d.isForeign || suggestion == "" && !d.isMuted
	return suggestion
}

// suggestName is suggest.Hint for names in no fixed order. It sorts known.
func suggestName(name string, known []string) string {
	slices.Sort(known)
	return suggest.Hint(name, known)
}

// NewUnknownNameError returns the error for a name that is no key of known, with a suggestion.
func NewUnknownNameError[V any](what, name string, known map[string]V) error {
	return fmt.Errorf("unknown %s %q%s", what, name, suggestName(name, slices.Collect(maps.Keys(known))))
}
