package syntax_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load/syntax"
)

func TestPositionsAndOffsets(t *testing.T) {
	line := rapid.Map(rapid.SliceOf(rapid.SampledFrom([]string{"a", "\t", "é", "\u2028", "🏰", strings.Repeat("体x", 40)})), func(parts []string) string {
		return "." + strings.Join(parts, "")
	})
	script.Check(t, 100, func(t *rapid.T) {
		lines, lineBreak := rapid.SliceOfN(line, 1, 4).Draw(t, "lines"), rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line break")
		mark := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "byte order mark")
		s, start := syntax.NewSource("b", []byte(mark+strings.Join(lines, lineBreak))), len(mark)
		for i, text := range lines {
			expected := core.Source{File: "b", Line: i + 1}
			for index := range text + "$" {
				expected.Column++
				if s.Position(start+index) != expected || s.Offset(expected.Line, expected.Column) != start+index {
					t.Fatalf("offset %d is not at %v", start+index, expected)
				}
			}
			require.Equal(t, text, s.Line(i+1))
			require.Equal(t, start+len(text), s.Offset(i+1, expected.Column+100))
			start += len(text) + len(lineBreak)
		}
		require.Equal(t, []int{len(mark), len(s.Text)}, []int{s.Offset(0, 0), s.Offset(len(lines)+1, 1)})
		require.Equal(t, []core.Source{s.Position(len(mark)), s.Position(len(s.Text))}, []core.Source{s.Position(-1), s.Position(start)})
		require.Empty(t, s.Line(0)+s.Line(len(lines)+1))
	})
}

func TestEncodings(t *testing.T) {
	const text = "\ufeff{\"é\": [\"🏰\u2028\"]}\r\n"
	encodeUTF16 := func(order binary.AppendByteOrder) (data []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return data
	}
	for encoding, data := range map[syntax.Encoding][]byte{
		syntax.UTF8: []byte(text), syntax.UTF16LittleEndian: encodeUTF16(binary.LittleEndian), syntax.UTF16BigEndian: encodeUTF16(binary.BigEndian),
	} {
		for _, name := range []string{"b.yaml", "b.JSON"} {
			f := syntax.Parse(name, data)
			require.Empty(t, f.Errors)
			assert.Equal(t, encoding, f.Encoding)
			assert.Equal(t, text, f.Text)
			assert.Equal(t, name+":1:7", f.Position(f.Root.Get("é").Start).String())
			assert.Equal(t, "[🏰\u2028]", formatTree(f.Root.Get("é")))
		}
	}
}

func TestOffsetInScalar(t *testing.T) {
	for _, marked := range []string{
		"a: é + §x", "a: &n 'it''s §x'", "a: b\r\n  c §x", `a: "\u00e9\n\x20\"§x"`, "a: \"b\\\n  §x\"",
		"a: >- # x\n  b\n\n  c §x\n", `{"a": "\ud83c\udff0\/ §x"}`,
	} {
		f, offsets := parseMarked(marked)
		scalar := f.Root.Get("a")
		index := strings.Index(scalar.Value, "x")
		assert.Equal(t, offsets[0], f.OffsetInScalar(scalar, index), marked)
		assert.Equal(t, offsets[0]+1, f.OffsetInScalar(scalar, index+1), marked)
	}
}

func TestNodeAt(t *testing.T) {
	for marked, expected := range map[string]string{
		"a§b: c": "ab", "ab§: c": "ab", "ab: §c": "c", "ab: c§\n": "c", "ab:§\nd: e": "~",
		"a: [b,§ c]": "[b, c]", "a: [§b]": "b", "a: 1 # §c\nb: 2": "{a: 1, b: 2}",
	} {
		f, offsets := parseMarked(marked)
		assert.Equal(t, expected, formatTree(f.NodeAt(offsets[0])), marked)
	}
	assert.Nil(t, syntax.Parse("b.yaml", []byte("# c\na: 1")).NodeAt(1))
}

func TestAnchorsTagsAndStyles(t *testing.T) {
	f := syntax.Parse("b.yaml", []byte("a: !t &x # c\n  - [k: 'v', {}]\nb: *x\n? c\n: |\n d\n"))
	list := f.Root.Get("a")
	assert.Equal(t, []string{"&x", "!t", "!t &x # c\n  - [k: 'v', {}]"}, []string{sliceText(f, list.Anchor), sliceText(f, list.Tag), sliceText(f, list.Range)})
	assert.Equal(t, strings.Index(f.Text, "-"), list.ContentStart)
	assert.Same(t, list, f.Root.Get("b").Resolve())
	assert.Equal(t, strings.Index(f.Text, "?"), f.Root.Children[4].Indicator)
	assert.Equal(t, syntax.Literal, f.Root.Get("c").Style)
	var styles []syntax.Style
	for _, n := range listNodes(list) {
		styles = append(styles, n.Style)
	}
	assert.Equal(t, []syntax.Style{syntax.Block, syntax.Flow, syntax.Pair, syntax.Plain, syntax.SingleQuoted, syntax.Flow}, styles)
}
