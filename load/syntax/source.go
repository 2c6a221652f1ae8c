package syntax

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/wits-go/wits/core"
)

// Encoding is the character encoding in which a file is stored.
type Encoding uint8

// The supported encodings. UTF-16 needs a byte order mark.
const (
	UTF8 Encoding = iota
	UTF16LittleEndian
	UTF16BigEndian
)

const byteOrderMark = "\ufeff"

// Source is the text of a file, and converts between byte offsets and positions.
// Lines end with LF, CRLF or CR. Lines and columns count from 1, and a column is
// one Unicode code point. A Source is safe for concurrent use.
type Source struct {
	Name string
	// Text is the content as UTF-8. A byte order mark stays in it, as U+FEFF, and has no column.
	Text string
	// Encoding is the encoding of the bytes from which Text was decoded.
	Encoding Encoding

	lineStarts []int
	// runeCounts[i] is the number of code points before offset i*checkpointInterval.
	runeCounts []int
}

// checkpointInterval bounds the bytes scanned to find a column in a long line.
const checkpointInterval = 64

// NewSource decodes and indexes the content of a file of any format.
func NewSource(name string, data []byte) *Source {
	s := &Source{Name: name}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		s.Encoding, s.Text = UTF16LittleEndian, decodeUTF16(data, unicode.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		s.Encoding, s.Text = UTF16BigEndian, decodeUTF16(data, unicode.BigEndian)
	default:
		s.Text = string(data)
	}
	s.lineStarts = findLineStarts(s.Text, false)
	s.runeCounts = make([]int, 1, len(s.Text)/checkpointInterval+1)
	for end, count := checkpointInterval, 0; end <= len(s.Text); end += checkpointInterval {
		count += countRunes(s.Text[end-checkpointInterval : end])
		s.runeCounts = append(s.runeCounts, count)
	}
	return s
}

func decodeUTF16(data []byte, order unicode.Endianness) string {
	text, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data) // invalid units become U+FFFD
	return string(text)
}

// findLineStarts returns the offset of each line. With unicodeBreaks, NEL, LS and PS end lines too.
func findLineStarts(text string, unicodeBreaks bool) []int {
	starts := []int{len(text) - len(strings.TrimLeft(text, byteOrderMark))}
	for offset := 0; offset < len(text); offset++ {
		if c := text[offset]; c > '\r' && (c < utf8.RuneSelf || !unicodeBreaks) {
			continue
		}
		if length := measureLineBreak(text[offset:]); length > 0 {
			starts = append(starts, offset+length)
			offset += length - 1
		}
	}
	return starts
}

// countRunes counts the code points that start in text, which may be cut inside one.
func countRunes(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

func (s *Source) countRunesBefore(offset int) int {
	checkpoint := offset / checkpointInterval
	return s.runeCounts[checkpoint] + countRunes(s.Text[checkpoint*checkpointInterval:offset])
}

// advanceRunes returns the offset count code points after start, or the end of the text.
func (s *Source) advanceRunes(start, count int) int {
	offset := start
	if count > checkpointInterval {
		target := s.countRunesBefore(start) + min(count, len(s.Text))
		checkpoint := sort.SearchInts(s.runeCounts, target+1) - 1
		offset, count = checkpoint*checkpointInterval, target-s.runeCounts[checkpoint]
	}
	for ; offset < len(s.Text); offset++ {
		if utf8.RuneStart(s.Text[offset]) {
			if count--; count < 0 {
				break
			}
		}
	}
	return offset
}

// findLine returns the number of the line that contains offset.
func (s *Source) findLine(offset int) int {
	line, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return max(line, 1)
}

// Position returns the file name, line and column of a byte offset, which is clamped to the text.
func (s *Source) Position(offset int) core.Source {
	offset = min(max(offset, s.lineStarts[0]), len(s.Text))
	line := s.findLine(offset)
	return core.Source{File: s.Name, Line: line, Column: 1 + s.countRunesBefore(offset) - s.countRunesBefore(s.lineStarts[line-1])}
}

// Offset returns the byte offset of a line and column. A column past the end of
// its line gives the line's end, and a line past the last gives the end of the text.
func (s *Source) Offset(line, column int) int {
	if line > len(s.lineStarts) {
		return len(s.Text)
	}
	line = max(line, 1)
	start := s.lineStarts[line-1]
	return min(s.advanceRunes(start, max(column, 1)-1), start+len(s.Line(line)))
}

// Line returns the text of a line without its line break, or "" if there is no such line.
func (s *Source) Line(line int) string {
	if line < 1 || line > len(s.lineStarts) {
		return ""
	}
	end := len(s.Text)
	if line < len(s.lineStarts) {
		end = s.lineStarts[line]
	}
	return strings.TrimRight(s.Text[s.lineStarts[line-1]:end], "\r\n")
}
