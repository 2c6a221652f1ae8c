package check

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/load/syntax"
)

// Format reads the files of another tool.
type Format struct {
	Recognizes func(name string, data []byte) bool
	Read       func(*Unit)
}

// Unit is one file of a load. Package load documents the methods that formats call.
type Unit struct {
	File *File
	Name string
	// Data is the content as UTF-8, without a byte order mark.
	Data []byte

	main       string
	mainSource core.Source
	mainValue  *Value // of the setting "main", or nil
}

// open reads a file, unless that has been done, and passes it to read.
func (f *File) open(at core.Source, name string, read func(*Unit)) *Unit {
	if first := slices.Index(f.openFiles, name); first >= 0 {
		f.Errorf(at, "the files include each other: %s → %s", strings.Join(f.openFiles[first:], " → "), name)
	}
	if u := f.units[name]; u != nil {
		return u
	}
	u := &Unit{File: f, Name: name}
	if f.units[name] = u; len(f.units) > MaxFiles {
		f.Fatalf(at, "more than %d files", MaxFiles)
	}
	if f.IsStopped {
		return u
	}
	f.Paths = append(f.Paths, name)
	data, err := f.readBytes(name)
	if err != nil {
		f.Errorf(at, "cannot read %q: %v", name, explainReadError(name, err))
		f.IsAbandoned = true
		return u
	}
	if f.byteCount += len(data); f.byteCount > syntax.MaxBytes {
		f.Fatalf(at, "more than %d MiB of files", syntax.MaxBytes>>20)
		return u
	}
	source := syntax.NewSource(name, data)
	if source.Encoding != syntax.UTF8 {
		data = []byte(source.Text)
	}
	u.Data, f.Sources[name], f.openFiles = data[source.Offset(1, 1):], source, append(f.openFiles, name)
	read(u)
	f.openFiles = f.openFiles[:len(f.openFiles)-1]
	return u
}

func (f *File) readBytes(name string) ([]byte, error) {
	if f.fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return io.ReadAll(io.LimitReader(file, int64(syntax.MaxBytes-f.byteCount+1)))
}

func explainReadError(name string, err error) error {
	if !fs.ValidPath(name) && errors.Is(err, fs.ErrInvalid) {
		return errors.New("a name must be relative to the root of the fs.FS, without / or .. in front")
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (f *File) readAnyFormat(u *Unit) {
	for _, format := range f.Options.Formats {
		if format.Recognizes(u.Name, u.Data) {
			format.Read(u)
			return
		}
	}
	u.readBrainFile()
}

// Open reads a file whose path is relative to u's, and returns the name of its main behavior.
func (u *Unit) Open(at core.Source, file string, read func(*Unit)) (main string) {
	slashed := strings.ReplaceAll(file, `\`, "/")
	name := path.Join(path.Dir(u.Name), slashed)
	if path.IsAbs(slashed) || !fs.ValidPath(name) || strings.Contains(file, ":") {
		u.File.Errorf(at, "%q is outside the directory that brains are loaded from", file)
		u.File.IsAbandoned = true
		return ""
	}
	return u.File.open(at, name, read).main
}

// Include is [Unit.Open] for a file of any format.
func (u *Unit) Include(at core.Source, file string) (main string) {
	return u.Open(at, file, u.File.readAnyFormat)
}

// At returns the position of a byte offset in Data.
func (u *Unit) At(offset int) core.Source {
	source := u.File.Sources[u.Name]
	return source.Position(len(source.Text) - len(u.Data) + offset)
}

// JSON returns the file's content, or nil if that is not JSON.
func (u *Unit) JSON() *Value {
	if root, isMalformed := u.File.parse(u.Name, true); !isMalformed {
		return root
	}
	return nil
}

// SetMain says which behavior is the file's main one.
func (u *Unit) SetMain(at core.Source, name string) { u.main, u.mainSource = name, at }
