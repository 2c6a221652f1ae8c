package trace

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/wits-go/wits/inspect/internal/values"
)

// WriteTo writes the trace as a file that [Read] opens.
func (t *Trace) WriteTo(w io.Writer) (int64, error) {
	buffered := bufio.NewWriter(w)
	out := newWriter(buffered, t.First)
	for tick := t.First; tick < t.End && out.err == nil; tick++ {
		out.tick(t, tick)
	}
	if !t.Cut {
		out.record(endRecord, nil)
	}
	err := cmp.Or(out.flush(), buffered.Flush())
	return out.written - int64(buffered.Buffered()), err
}

// writer writes a file, with one call of Write for each tick.
type writer struct {
	to      io.Writer
	written int64
	err     error // the first, after which nothing is written
	budget  budget

	first            int
	brains           map[*Brain]bool
	tracks           map[string]int
	pending, payload encoder
}

func newWriter(to io.Writer, first int) *writer {
	w := &writer{to: to, first: first, brains: map[*Brain]bool{}, tracks: map[string]int{}, pending: encoder(magic)}
	w.pending.int(version)
	w.payload.int(first)
	w.record(startRecord, w.payload)
	return w
}

func (w *writer) record(kind byte, payload []byte) {
	if len(payload) > maxRecord {
		w.fail(ErrTooLarge)
	}
	start := len(w.pending)
	w.pending.byte(kind)
	w.pending.bytes(payload)
	w.pending = binary.LittleEndian.AppendUint32(w.pending, crc32.Checksum(w.pending[start:], castagnoli))
}

func (w *writer) fail(err error) { w.err = cmp.Or(w.err, err) }

func (w *writer) flush() error {
	if w.err == nil {
		var n int
		panicErr := values.CatchPanic("the Write method of the trace's writer", func() { n, w.err = w.to.Write(w.pending) })
		w.written, w.err = w.written+int64(n), cmp.Or(panicErr, w.err)
	}
	w.pending.reset()
	return w.err
}

// tick writes what changed in a tick or, in the first, all that is in force.
func (w *writer) tick(t *Trace, tick int) {
	w.payload.reset()
	w.column(0, t.backdrop, tick)
	w.column(1, t.shapes, tick)
	for _, k := range t.Tracks {
		if tick < k.First || tick > k.End {
			continue
		}
		number := w.introduce(k, tick)
		for section, c := range k.columns {
			w.column(mapColumns+number*sections+section, c, tick)
		}
	}
	w.record(tickRecord, w.payload)
	w.fail(w.flush())
}

func (w *writer) column(number int, c column, tick int) {
	value := c.at(tick)
	if value.tick != tick && (tick != w.first || len(value.data) == 0) {
		return
	}
	if len(value.data) > maxSection {
		w.fail(ErrTooLarge)
	}
	w.fail(w.budget.spend(len(value.data)+changeWeight, 1))
	w.payload.int(number)
	w.payload.bytes(value.data)
}

// introduce writes the track's name and brain if they are new, and returns its number.
func (w *writer) introduce(k *Track, tick int) int {
	number, known := w.tracks[k.Name]
	if !known {
		number = len(w.tracks)
		w.tracks[k.Name] = number
		w.fail(w.budget.spend(len(k.Name)+trackWeight, 1))
		w.record(agentRecord, []byte(k.Name))
	}
	if b := k.head(tick).Brain; b != nil && !w.brains[b] {
		w.brains[b] = true
		w.fail(w.budget.spend(len(b.encoded), brainWeight))
		w.record(brainRecord, append(binary.AppendUvarint(nil, uint64(b.Number)), b.encoded...))
	}
	return number
}
