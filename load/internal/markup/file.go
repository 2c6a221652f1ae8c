package markup

import (
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/internal/suggest"
	"github.com/wits-go/wits/load"
)

// File is a document in a load, whose errors are reported by their offsets.
type File struct {
	*load.Unit[ext.Value]
	Root       *Element
	ErrorCount int
}

// Open reads a document. If that cannot be done, it reports why, abandons the file
// and returns nil.
func Open(unit *load.Unit[ext.Value]) *File {
	root, syntaxErr := read(string(unit.Data), unit.At)
	if syntaxErr != nil {
		unit.Errorf(unit.At(syntaxErr.offset), "%v", syntaxErr.err)
		unit.Abandon()
		return nil
	}
	return &File{Unit: unit, Root: root}
}

// Silenced reports whether so many errors have been reported that no more are shown.
func (f *File) Silenced() bool { return f.ErrorCount > load.MaxErrors }

// ErrorAt counts an error and reports it.
func (f *File) ErrorAt(offset int, format string, args ...any) {
	if !f.Silenced() {
		f.Errorf(f.At(offset), format, args...)
	}
	f.ErrorCount++
}

// Hint is [suggest.Hint], unless it would not be shown.
func (f *File) Hint(name string, known []string) string {
	if f.Silenced() {
		return ""
	}
	return suggest.Hint(name, known)
}
