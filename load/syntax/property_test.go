package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load/syntax"
)

// generator writes a valid YAML file in random styles, and records the expected ranges.
type generator struct {
	*rapid.T
	text      strings.Builder
	lineBreak string
	nodes     []syntax.Range // in preorder
	comments  []syntax.Range
	end       int // of the last node
	anchors   []string
}

func (g *generator) choose(options ...string) string {
	return rapid.SampledFrom(options).Draw(g.T, "option")
}

// write appends text in which "\n" stands for a line break and indent spaces.
func (g *generator) write(text string, indent int) {
	g.text.WriteString(strings.ReplaceAll(text, "\n", g.lineBreak+strings.Repeat(" ", indent)))
}

func (g *generator) writeToken(text string, indent int) {
	g.write(text, indent)
	g.end = g.text.Len()
}

// startLine ends the current line, perhaps with a comment, unless it is empty, and indents the next.
func (g *generator) startLine(indent int) {
	if g.text.Len() > 0 && !strings.HasSuffix(g.text.String(), g.lineBreak) {
		if comment := g.choose("", "", "#", "# é: [\"x"); comment != "" {
			g.write(g.choose(" ", "\t"), 0)
			g.comments = append(g.comments, syntax.Range{Start: g.text.Len(), End: g.text.Len() + len(comment)})
			g.write(comment, 0)
		}
		g.write(g.choose("\n", "\n", "\n\n"), 0)
	}
	g.write(strings.Repeat(" ", indent), 0)
}

func (g *generator) record(writeContent func()) {
	index := len(g.nodes)
	g.nodes = append(g.nodes, syntax.Range{Start: g.text.Len()})
	writeContent()
	g.nodes[index].End = g.end
}

func (g *generator) writeKey(index int) {
	g.record(func() {
		g.writeToken(fmt.Sprintf(g.choose("k%d", "体力 %d", `"k: %d"`, "'k''%d'", "&key k%d"), index), 0)
	})
	g.writeToken(g.choose(":", ":", " :"), 0)
}

func (g *generator) writeInline(indent, depth int) {
	g.record(func() {
		form := g.choose("scalar", "scalar", "[]", "{}", "anchor", "alias")
		switch {
		case form == "anchor":
			g.anchors = append(g.anchors, fmt.Sprint("a", g.text.Len()))
			g.writeToken("&"+g.anchors[len(g.anchors)-1]+g.choose(" x", "\t'x'", " []"), 0)
		case form == "alias" && len(g.anchors) > 0:
			g.writeToken("*"+g.choose(g.anchors...), 0)
		case len(form) == 2 && depth > 0:
			g.writeFlowCollection(form, indent, depth-1)
		default:
			g.writeToken(g.choose("a", "-1.5", "größe > 🏰", "a#b", "a:b", "x\ty", "two\nlines", "a\n\nb", "~", "null",
				`""`, `"a \" # b"`, `"\u00e9\x20\t\\"`, "\"a\\\n  b\"", "\"é\n\n]\"", `''`, `'it''s \'`, "'a\n# b'"), indent+1)
		}
	})
}

func (g *generator) writeFlowCollection(brackets string, indent, depth int) {
	g.write(brackets[:1], 0)
	for i := range rapid.IntRange(0, 3).Draw(g.T, "count") {
		if i > 0 {
			g.write(g.choose(",", " ,\t"), 0)
		}
		if g.choose("same line", "same line", "new line") == "new line" {
			g.startLine(indent + 1)
		}
		writePair := func() {
			if g.writeKey(i); g.choose("value", "value", "omitted") == "omitted" {
				g.record(func() {})
				g.write(" ", 0)
				return
			}
			g.write(" ", 0)
			g.writeInline(indent, depth)
		}
		switch {
		case brackets == "{}":
			writePair()
		case g.choose("item", "item", "pair") == "pair":
			g.record(writePair)
		default:
			g.writeInline(indent, depth)
		}
	}
	g.writeToken(brackets[1:], 0)
}

// writeValue writes what follows an indicator of a block collection.
func (g *generator) writeValue(indicator string, indent, depth int) {
	switch form := g.choose("inline", "inline", "omitted", "text", "-", ":"); {
	case form == "omitted":
		g.record(func() {})
	case form == "text":
		g.write(" ", 0)
		g.record(func() {
			g.write(g.choose("|\na\n # b ", ">-\né\n\n'b", "|2\n  a: b", "|+\na\n", ">\n\na\n  "), indent+2)
			g.writeToken("\n", 0)
		})
	case form == "inline" || depth == 0:
		g.write(g.choose(" ", " \t"), 0)
		g.writeInline(indent, depth)
	case indicator == "-" && g.choose("compact", "new line") == "compact":
		g.write(" ", 0)
		g.writeBlockCollection(form, indent+2, depth-1)
	default:
		if indent += rapid.IntRange(0, 3).Draw(g.T, "indent"); indicator == "-" || form == ":" {
			indent++
		}
		g.startLine(indent)
		g.writeBlockCollection(form, indent, depth-1)
	}
}

func (g *generator) writeBlockCollection(indicator string, indent, depth int) {
	g.record(func() {
		for i := range rapid.IntRange(1, 3).Draw(g.T, "count") {
			if i > 0 {
				g.startLine(indent)
			}
			if indicator == ":" {
				g.writeKey(i)
			} else {
				g.writeToken("-", 0)
			}
			g.writeValue(indicator, indent, depth)
		}
	})
}

func generateFile(t *rapid.T) *generator {
	g := &generator{T: t}
	g.lineBreak = g.choose("\n", "\r\n", "\r")
	g.write(g.choose("", "\ufeff", "---\n", "\ufeff%YAML 1.1\n---\n"), 0)
	g.writeBlockCollection(g.choose(":", "-"), 0, 4)
	if g.choose("line break", "none") != "none" {
		g.startLine(0)
	}
	return g
}

func TestRangesAreExact(t *testing.T) {
	script.Check(t, 1000, func(t *rapid.T) {
		g := generateFile(t)
		f := syntax.Parse("b.yaml", []byte(g.text.String()))
		require.Empty(t, f.Errors, "%q", f.Text)
		checkInvariants(t, f)
		var ranges []syntax.Range
		for _, n := range listNodes(f.Root) {
			ranges = append(ranges, n.Range)
		}
		require.Equal(t, g.nodes, ranges, "%q", f.Text)
		require.Equal(t, g.comments, f.Comments, "%q", f.Text)
		requireSameTolerantTree(t, f)
	})
}

// requireSameTolerantTree requires that error recovery reads valid text exactly as the library does.
func requireSameTolerantTree(t require.TestingT, expected *syntax.File) {
	actual := syntax.ParseTolerantly(expected.Text)
	require.Empty(t, actual.Errors, "%q", expected.Text)
	require.Equal(t, expected.Comments, actual.Comments, "%q", expected.Text)
	require.Equal(t, formatFields(expected), formatFields(actual), "%q", expected.Text)
}

func formatFields(f *syntax.File) (lines []string) {
	for _, n := range listNodes(f.Root) {
		lines = append(lines, fmt.Sprint(n.Kind, n.Style, n.Range, n.ContentStart, n.Indicator, n.Anchor, n.Tag, n.Value, len(n.Children)))
	}
	return lines
}

// readSamples returns the repository's brain files, parsed.
func readSamples(t testing.TB) (files []*syntax.File) {
	for _, pattern := range []string{"../testdata/v1/*.yaml", "../testdata/v1/*.json", "../../examples/brains/*.yaml", "../../cmd/wits/starters/*.json"} {
		names, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			data, err := os.ReadFile(name)
			require.NoError(t, err)
			files = append(files, syntax.Parse(name, data))
		}
	}
	return files
}

func TestSamples(t *testing.T) {
	for _, f := range readSamples(t) {
		require.Empty(t, f.Errors, f.Name)
		if checkInvariants(t, f); filepath.Ext(f.Name) == ".yaml" {
			requireSameTolerantTree(t, f)
		}
	}
}

type scalar struct {
	line, column int
	value        string
}

// listScalars returns the scalars of a file that are on the lines that keepLine accepts.
func listScalars(f *syntax.File, keepLine func(line int) bool) (scalars []scalar) {
	for _, n := range listNodes(f.Root) {
		if at := f.Position(n.Start); n.Kind == syntax.Scalar && keepLine(at.Line) && keepLine(f.Position(n.End).Line) {
			scalars = append(scalars, scalar{at.Line, at.Column, n.Value})
		}
	}
	return scalars
}

func TestTruncationKeepsEarlierLines(t *testing.T) {
	samples := readSamples(t)
	script.Check(t, 500, func(t *rapid.T) {
		original := samples[rapid.IntRange(0, len(samples)-1).Draw(t, "sample")]
		end := int(rapid.Uint32().Draw(t, "end")*2654435761) % len(original.Text)
		truncated := syntax.Parse(original.Name, []byte(original.Text[:end]))
		checkInvariants(t, truncated)
		lastLine := original.Position(end).Line
		isEarlier := func(line int) bool { return line < lastLine-1 }
		require.Equal(t, listScalars(original, isEarlier), listScalars(truncated, isEarlier))
	})
}

func TestInvalidEditKeepsOtherLines(t *testing.T) {
	samples := readSamples(t)
	script.Check(t, 500, func(t *rapid.T) {
		original := samples[rapid.IntRange(0, len(samples)-1).Draw(t, "sample")]
		offset := int(rapid.Uint32().Draw(t, "offset")*2654435761) % len(original.Text)
		editedLine := original.Position(offset).Line
		end := min(offset+rapid.IntRange(0, 8).Draw(t, "deleted"), original.Offset(editedLine, len(original.Text)))
		inserted := rapid.SampledFrom([]string{"", `"`, "'", "[", "{", "]", "}", ": ", ",", " ", "\t", "- ", "*", "@"}).Draw(t, "inserted")
		edited := syntax.Parse(original.Name, []byte(original.Text[:offset]+inserted+original.Text[max(end, offset):]))
		if checkInvariants(t, edited); !isMalformed(edited) {
			return
		}
		isDistant := func(line int) bool { return line < editedLine-1 || line > editedLine+3 }
		actual := listScalars(edited, isDistant)
		for _, expected := range listScalars(original, isDistant) {
			if !slices.Contains(actual, expected) {
				t.Fatalf("editing line %d to %q loses the scalar %v", editedLine, edited.Line(editedLine), expected)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, sample := range readSamples(f) {
		f.Add(sample.Text[:min(len(sample.Text), 400)])
	}
	for text := range recoveryCases {
		f.Add(strings.ReplaceAll(text, "§", ""))
	}
	f.Add("%YAML 1.1\n---\n? [a, {b}]\n: &x !t |+2 # c\n    d\n\n? ? e\n: - [? f, : g, {h}: *x]\n...\n--- 'i\u2028j'")
	f.Fuzz(func(t *testing.T, text string) {
		checkInvariants(t, syntax.Parse("b.yaml", []byte(text)))
		checkInvariants(t, syntax.Parse("b.json", []byte(text)))
	})
}

func TestRandomTokens(t *testing.T) {
	tokens := []string{
		"a", "b: ", ":", ": ", "- ", "-", "? ", " ", "  ", "\t", "\n", "\n", "\n ", "\r\n", "\u2028", "\ufeff", "é", "\xe9", ",", "[", "]", "{", "}",
		`"`, `"c"`, "'", `\`, "#", " # d", "&e ", "*e", "!", "!f ", "|", ">+", "|1", "---", "...", "%", "/*", "~",
	}
	script.Check(t, 50, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 100 {
			var text []byte
			for range 1 + random.IntN(12) {
				text = append(text, tokens[random.IntN(len(tokens))]...)
			}
			checkInvariants(t, syntax.Parse("b.yaml", text))
			checkInvariants(t, syntax.Parse("b.json", text))
		}
	})
}
