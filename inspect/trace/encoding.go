package trace

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/wits-go/wits/core"
)

// encoder appends the elements of the format to a buffer.
type encoder []byte

func (e *encoder) reset()            { *e = (*e)[:0] }
func (e *encoder) byte(b byte)       { *e = append(*e, b) }
func (e *encoder) uint(n uint64)     { *e = binary.AppendUvarint(*e, n) }
func (e *encoder) int(n int)         { e.uint(uint64(n)) }
func (e *encoder) fixed(n uint64)    { *e = binary.LittleEndian.AppendUint64(*e, n) }
func (e *encoder) string(s string)   { e.int(len(s)); *e = append(*e, s...) }
func (e *encoder) bytes(data []byte) { e.int(len(data)); *e = append(*e, data...) }

// float puts the exponent first, which makes round numbers short. Platforms
// differ in the bits of a NaN, so all are written as one.
func (e *encoder) float(x float64) {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	e.uint(bits.ReverseBytes64(math.Float64bits(x)))
}

// decoder reads what an encoder wrote. After a failure it returns zeros.
type decoder struct {
	data   []byte
	failed bool
	brain  *Brain // that the indexes of nodes refer to
}

func (d *decoder) fail() { d.data, d.failed = nil, true }

func (d *decoder) take(n uint64) []byte {
	if n > uint64(len(d.data)) {
		d.fail()
		return nil
	}
	taken := d.data[:n:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) byte() byte {
	if b := d.take(1); b != nil {
		return b[0]
	}
	return 0
}

func (d *decoder) fixed() uint64 {
	if b := d.take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (d *decoder) uint() uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return n
}

// below reads a number that must be less than the limit.
func (d *decoder) below(limit int) int {
	n := d.uint()
	if n >= uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

// elements reads the length of a list, and yields for each element until a failure.
func (d *decoder) elements(yield func() bool) {
	for n := d.uint(); n > 0 && !d.failed; n-- {
		if !yield() {
			return
		}
	}
}

func (d *decoder) bytes() []byte  { return d.take(d.uint()) }
func (d *decoder) string() string { return string(d.bytes()) }
func (d *decoder) float() float64 { return math.Float64frombits(bits.ReverseBytes64(d.uint())) }

func (d *decoder) nodeOrNil() *core.Node { return d.brain.Nodes[d.below(len(d.brain.Nodes))] }

func (d *decoder) node() *core.Node {
	n := d.nodeOrNil()
	if n == nil {
		d.fail()
	}
	return n
}

// decodeList reads a section. Checksums have ruled out accidents by then, so it
// just ends a list that was forged at its first bad element.
func decodeList[E any](data []byte, brain *Brain, element func(*decoder) E) (list []E) {
	d := decoder{data: data, brain: brain} // outside the loop, which would copy it for each turn
	for len(d.data) > 0 && len(list) < maxElements {
		if e := element(&d); !d.failed {
			list = append(list, e)
		}
	}
	return list
}
