package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/wits-go/wits/internal/state"
)

// A snapshot is the CBOR array [magic, version, catalog, state, checksum]. In every version it
// starts with the magic and the version number, and ends with the checksum.
const (
	magic         = "\xd9\xd9\xf7\x85\x6dwits snapshot" // the self-described CBOR tag, an array of 5, and a text string
	version       = state.Version
	stateStart    = 0x5b // a byte string with an 8-byte length
	stateHeader   = 1 + 8
	checksumStart = 0x44 // a byte string of length 4
	checksumSize  = 1 + crc32.Size
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// catalog has the schemas of the records in the state.
type catalog struct {
	_             struct{} `cbor:",toarray"`
	Kind          string
	Brains, Teams []catalogEntry
	version       int // of the format; it precedes the catalog
}

// The kinds of snapshot. That of an agent or a team has one unnamed brain.
const (
	agentKind = "agent"
	teamKind  = "team"
	crowdKind = "crowd"
)

type catalogEntry struct {
	_      struct{} `cbor:",toarray"`
	Name   string
	Schema cbor.RawMessage
}

var (
	encoder = must(cbor.EncOptions{NilContainers: cbor.NilContainerAsEmpty}.EncMode())
	// The decoder checks lengths against the data before it allocates.
	decoder = must(cbor.DecOptions{MaxArrayElements: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode())
)

// must panics on an error, which only a bug in this package can cause.
func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// envelopePrefix is the encoded magic, version and catalog, with their checksum.
type envelopePrefix struct {
	bytes    []byte
	checksum uint32
}

func encodePrefix(c catalog) envelopePrefix {
	start := append(append([]byte(magic), version), must(encoder.Marshal(c))...)
	return envelopePrefix{start, crc32.Checksum(start, castagnoli)}
}

// appendEnvelope appends a whole snapshot with the given state to data. It frames the byte strings
// itself, because the CBOR encoder and decoder would copy them.
func (h envelopePrefix) appendEnvelope(data, state []byte) []byte {
	data = slices.Grow(data, len(h.bytes)+stateHeader+len(state)+checksumSize)
	data = append(data, h.bytes...)
	rest := len(data)
	data = binary.BigEndian.AppendUint64(append(data, stateStart), uint64(len(state)))
	data = append(data, state...)
	return binary.BigEndian.AppendUint32(append(data, checksumStart), crc32.Update(h.checksum, castagnoli, data[rest:]))
}

// openEnvelope validates a snapshot's envelope and returns its state. The catalog is nil if the
// snapshot starts with the prefix expected, which may be empty.
func openEnvelope(data []byte, kind string, expected envelopePrefix) (c *catalog, state []byte, err error) {
	if !bytes.HasPrefix(data, expected.bytes) {
		expected = envelopePrefix{}
	}
	rest, err := verifyChecksum(data, expected)
	if err != nil {
		return nil, nil, err
	}
	if expected.bytes == nil {
		if c, rest, err = readCatalog(rest[len(magic):], kind); err != nil {
			return nil, nil, err
		}
	}
	if len(rest) < stateHeader || rest[0] != stateStart || binary.BigEndian.Uint64(rest[1:]) != uint64(len(rest)-stateHeader) {
		return nil, nil, fmt.Errorf("%w: invalid length of the state", ErrCorrupt)
	}
	return c, rest[stateHeader:], nil
}

// verifyChecksum validates the checksum of data, and returns the bytes between the prefix h and
// the checksum.
func verifyChecksum(data []byte, h envelopePrefix) ([]byte, error) {
	if n := min(len(data), len(magic)); string(data[:n]) != magic[:n] {
		return nil, ErrForeign
	}
	if end := len(data) - checksumSize; end > max(len(magic), len(h.bytes)) && data[end] == checksumStart {
		if rest := data[len(h.bytes):end]; crc32.Update(h.checksum, castagnoli, rest) == binary.BigEndian.Uint32(data[end+1:]) {
			return rest, nil
		}
	}
	if err := decoder.Wellformed(data); errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w after %d bytes", ErrTruncated, len(data))
	}
	return nil, fmt.Errorf("%w: checksum mismatch", ErrCorrupt)
}

func readCatalog(data []byte, kind string) (c *catalog, rest []byte, err error) {
	var number uint64
	if rest, err = decoder.UnmarshalFirst(data, &number); err == nil && number > version {
		return nil, nil, fmt.Errorf("%w: it has version %d, and this release reads up to %d", ErrVersion, number, version)
	}
	if c = new(catalog); err == nil {
		rest, err = decoder.UnmarshalFirst(rest, c)
	}
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("%w: %w", ErrCorrupt, err)
	case c.Kind != kind && slices.Contains([]string{agentKind, teamKind, crowdKind}, c.Kind):
		return nil, nil, fmt.Errorf("%w: it holds one %s, expected one %s", ErrMismatch, c.Kind, kind)
	case number == 0 || c.Kind != kind || kind != crowdKind && len(c.Brains) != 1:
		return nil, nil, fmt.Errorf("%w: invalid catalog", ErrCorrupt)
	}
	c.version = int(number)
	return c, rest, nil
}
