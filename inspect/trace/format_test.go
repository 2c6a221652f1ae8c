package trace_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/inspect/trace"
)

const header = "wits trace\n\x01"

// The first release wrote v1.trace. It must never be written again.
func TestAStoredTraceOpensWhole(t *testing.T) {
	stored, err := trace.ReadFile("testdata/v1.trace")
	require.NoError(t, err)
	assert.False(t, stored.Cut)
	sample.Golden(t, "v1.txt", dump(stored, stored.First, stored.End))

	file, err := os.ReadFile("testdata/v1.trace")
	require.NoError(t, err)
	assert.Equal(t, file, written(t, stored), "writing has changed without a new version")
}

func TestACutTraceOpensUpToTheCut(t *testing.T) {
	file := recorded(t)
	whole, ticks := read(t, file), 0
	for size := len(header); size < len(file); size++ {
		cut := read(t, file[:size])
		require.True(t, cut.Cut)
		require.Contains(t, []int{ticks, ticks + 1}, cut.End)
		if cut.End > ticks {
			ticks++
			require.Equal(t, dump(whole, 0, ticks), dump(cut, 0, ticks))
		}
	}
	assert.Equal(t, whole.End, ticks)
}

func TestZerosAfterAPowerCutAreACut(t *testing.T) {
	file := recorded(t)
	for size := len(file) - 400; size < len(file)-6; size++ {
		padded := read(t, append(file[:size:size], make([]byte, 4096)...))
		require.True(t, padded.Cut)
		require.GreaterOrEqual(t, padded.End, read(t, file[:size]).End)
	}
}

func TestNoChangedByteGoesUnnoticed(t *testing.T) {
	file := recorded(t)
	for i := range file {
		file[i] ^= 0x10
		if damaged, err := trace.Read(bytes.NewReader(file)); err == nil {
			require.True(t, damaged.Cut, "byte %d", i) // a length that leads past the end
		}
		file[i] ^= 0x10
	}
}

func record(kind byte, payload ...byte) []byte {
	r := append(binary.AppendUvarint([]byte{kind}, uint64(len(payload))), payload...)
	return binary.LittleEndian.AppendUint32(r, crc32.Checksum(r, crc32.MakeTable(crc32.Castagnoli)))
}

func TestRefusalsGiveTheCause(t *testing.T) {
	start := slices.Concat([]byte(header), record('S', 0))
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"empty":              {nil, trace.ErrNotTrace},
		"foreign":            {[]byte(`{"actions": {"walk": "RRS"}}`), trace.ErrNotTrace},
		"later":              {[]byte("wits trace\n\x02"), trace.ErrVersion},
		"no start":           {slices.Concat([]byte(header), record('T')), trace.ErrCorrupt},
		"unknown record":     {slices.Concat(start, record('?')), trace.ErrCorrupt},
		"unknown column":     {slices.Concat(start, record('T', 9, 0)), trace.ErrCorrupt},
		"a name twice":       {slices.Concat(start, record('A', 'a'), record('A', 'a')), trace.ErrCorrupt},
		"a brain of nothing": {slices.Concat(start, record('B', 0, 1, 0)), trace.ErrCorrupt},
		"endless parameters": {slices.Concat(start, record('B', 0, 2, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 127)), trace.ErrCorrupt},
		"a terabyte":         {binary.AppendUvarint(append(slices.Clone(start), 'T'), 1<<40), trace.ErrCorrupt},
	} {
		_, err := trace.Read(bytes.NewReader(c.file))
		assert.ErrorIs(t, err, c.want, name)
	}
}

func TestAnErrorOfTheDiskIsNoCut(t *testing.T) {
	broken := errors.New("bad sector")
	_, err := trace.Read(io.MultiReader(bytes.NewReader(recorded(t)[:2000]), iotest.ErrReader(broken)))
	assert.ErrorIs(t, err, broken)
}

func TestAClaimedSizeAllocatesNothing(t *testing.T) {
	file := binary.AppendUvarint(slices.Concat([]byte(header), record('S', 0), []byte{'T'}), 60<<20)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	assert.True(t, read(t, file).Cut)
	runtime.ReadMemStats(&after)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))
}

// resealed mends the checksums, so that fuzzing gets past them.
func resealed(file []byte) []byte {
	out, rest := []byte(header), bytes.TrimPrefix(file, []byte(header))
	for len(rest) > 1 {
		size, n := binary.Uvarint(rest[1:])
		if n <= 0 || size > uint64(len(rest)) || 1+n+int(size)+4 > len(rest) {
			break
		}
		end := 1 + n + int(size)
		out, rest = append(out, record(rest[0], rest[1+n:end]...)...), rest[end+4:]
	}
	return append(out, rest...)
}

func FuzzRead(f *testing.F) {
	file := recorded(f)
	original := read(f, file)
	f.Add(file)
	f.Add(written(f, mine(0)))
	f.Fuzz(func(t *testing.T, file []byte) {
		recording, err := trace.Read(bytes.NewReader(resealed(file)))
		if err != nil {
			return
		}
		dump(recording, recording.First, recording.End)
		trace.Diff(original, recording)
		if again := read(t, written(t, recording)); recording.End > recording.First {
			assert.Equal(t, recording.End, again.End)
			assert.Nil(t, trace.Diff(recording, recording))
		}
	})
}
