package trace

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// ReadFile is [Read] for the file with the given name.
func ReadFile(name string) (*Trace, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	t, err := Read(file)
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return t, err
}

// Read opens a trace. One that was cut off opens up to the cut, with
// [Trace.Cut] set. It returns [ErrNotTrace], [ErrVersion], [ErrCorrupt] or
// [ErrTooLarge] for a file that it refuses.
func Read(from io.Reader) (*Trace, error) {
	r := reader{from: bufio.NewReader(from), names: map[string]bool{}, brains: map[int]*Brain{}}
	if err := r.header(); err != nil {
		return nil, err
	}
	for kind := byte(0); kind != endRecord; {
		payload, err := r.record(&kind)
		if isCut(err) {
			r.Cut = true
			break
		}
		if err == nil {
			err = r.apply(kind, payload)
		}
		if err != nil {
			return nil, fmt.Errorf("after %d ticks: %w", r.End-r.First, err)
		}
	}
	for _, k := range r.Tracks {
		r.bound(k)
	}
	t := r.Trace
	return &t, nil
}

type reader struct {
	Trace
	from    *bufio.Reader
	buffer  bytes.Buffer
	budget  budget
	started bool
	names   map[string]bool
	brains  map[int]*Brain
}

func isCut(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func (r *reader) header() error {
	header := make([]byte, len(magic)+1)
	_, err := io.ReadFull(r.from, header)
	switch found := header[len(magic)]; {
	case err != nil && !isCut(err):
		return err
	case string(header[:len(magic)]) != magic || found == 0:
		return ErrNotTrace
	case found > version:
		return fmt.Errorf("%w: its format is version %d, and this release reads up to %d", ErrVersion, found, version)
	}
	return nil
}

// record returns a payload that is valid until the next call. It allocates only
// for bytes that are really there.
func (r *reader) record(kind *byte) (payload []byte, err error) {
	if *kind, err = r.from.ReadByte(); err != nil {
		return nil, err
	}
	if *kind == 0 {
		return nil, r.zeros()
	}
	size, err := binary.ReadUvarint(r.from)
	if isCut(err) {
		return nil, err
	}
	if err != nil || size > maxRecord {
		return nil, fmt.Errorf("%w: a record has a bad length", ErrCorrupt)
	}
	r.buffer.Reset()
	r.buffer.Write(binary.AppendUvarint([]byte{*kind}, size))
	start := r.buffer.Len()
	if _, err := io.CopyN(&r.buffer, r.from, int64(size)+crc32.Size); err != nil {
		return nil, err
	}
	record, end := r.buffer.Bytes(), start+int(size)
	if crc32.Checksum(record[:end], castagnoli) == binary.LittleEndian.Uint32(record[end:]) {
		return record[start:end], nil
	}
	if record[len(record)-1] == 0 {
		return nil, r.zeros()
	}
	return nil, errChecksum
}

var errChecksum = fmt.Errorf("%w: a checksum is wrong", ErrCorrupt)

// zeros returns io.EOF if only zeros are left, which is how a file system can
// leave the end of a file after a power cut.
func (r *reader) zeros() error {
	for range maxRecord {
		if b, err := r.from.ReadByte(); err != nil {
			return err
		} else if b != 0 {
			break
		}
	}
	return errChecksum
}

func (r *reader) apply(kind byte, payload []byte) (err error) {
	d := decoder{data: payload}
	if r.started == (kind == startRecord) {
		return fmt.Errorf("%w: it must have one start", ErrCorrupt)
	}
	switch kind {
	case startRecord:
		r.started, r.First = true, d.below(maxTick)
		r.End = r.First
	case brainRecord:
		err = r.addBrain(&d)
	case agentRecord:
		name := string(payload)
		d.failed, r.names[name] = r.names[name], true
		r.Tracks = append(r.Tracks, &Track{Name: name, brains: r.brains})
		err = r.budget.spend(len(name)+trackWeight, 1)
	case tickRecord:
		err = r.addTick(&d)
	case endRecord:
	default:
		d.fail()
	}
	if d.failed {
		return fmt.Errorf("%w: a record of kind %q makes no sense", ErrCorrupt, kind)
	}
	return err
}

func (r *reader) addBrain(d *decoder) error {
	number := d.below(maxTick)
	if err := r.budget.spend(len(d.data), brainWeight); err != nil {
		return err
	}
	b := decodeBrain(bytes.Clone(d.data), number)
	if b == nil || r.brains[number] != nil {
		d.fail()
	}
	r.brains[number] = b
	return nil
}

func (r *reader) addTick(d *decoder) error {
	for len(d.data) > 0 {
		c, data := r.column(d.below(mapColumns+len(r.Tracks)*sections)), d.bytes()
		if len(data) > maxSection {
			return ErrTooLarge
		}
		if err := r.budget.spend(len(data)+changeWeight, 1); err != nil {
			return err
		}
		if c.at(r.End).tick == r.End {
			d.fail()
		}
		c.set(r.End, data)
	}
	if r.End == maxTick {
		return ErrTooLarge
	}
	r.End++
	return nil
}

func (r *reader) column(number int) *column {
	if number < mapColumns {
		return []*column{&r.backdrop, &r.shapes}[number]
	}
	number -= mapColumns
	return &r.Tracks[number/sections].columns[number%sections]
}

// bound works out a track's first and last tick from its heads.
func (r *reader) bound(k *Track) {
	if heads := k.columns[headSection]; len(heads) > 0 {
		k.First, k.End = heads[0].tick, r.End
		if last := heads[len(heads)-1]; len(last.data) == 0 {
			k.End = last.tick
		}
	}
}
