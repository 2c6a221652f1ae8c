package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load/syntax"
)

// recoveryCases has invalid texts, with § at each error, and for each the expected
// tree and a part of the first message. Those that start with `{"` or "/" are JSON.
var recoveryCases = map[string][2]string{
	"a: §\"x y\nb: \"z\"":                     {"{a: x y, b: z}", "no closing quote"},
	"a:\n  - §'x\n  - y\nb: §'z":              {"{a: [x, y], b: z}", "no closing quote"},
	"a: §[x, y\nb: [z]":                       {"{a: [x, y], b: [z]}", `no closing "]"`},
	"a:\n  - §{x: 1,\n  - y":                  {"{a: [{x: 1}, y]}", `no closing "}"`},
	"a: [{x: §\"y}]\nb: 1":                    {"{a: [{x: y}]}], b: 1}", "no closing quote"},
	"a: {x: §[1, 2}\nb: 1":                    {"{a: {x: [1, 2]}, b: 1}", `no closing "]"`},
	"a: §[\n  §- x\nb: 1":                     {"{a: [], ~: [x], b: 1}", `no closing "]"`},
	"a:\n  x: 1\n §x: 2":                      {"{a: {x: 1, x: 2}}", "indentation"},
	"§x # c\n\n\n§- y\nb: 1":                  {"{x: ~, ~: [y], b: 1}", `expected ":"`},
	"a: [1, 2§}\nb: 1":                        {"{a: [1, 2], b: 1}", `expected "]"`},
	"a: [1]§]\nb: 1":                          {"{a: [1], b: 1}", "unexpected text"},
	"a: [1,§, 2]":                             {"{a: [1, 2]}", "expected a value"},
	"a: {x: 1\n  §y: 2}":                      {"{a: {x: 1, y: 2}}", `expected ","`},
	"a:\n    x: 1\n  §y: 2\n  z: 3\nb: 4":     {"{a: {x: 1, y: 2, z: 3}, b: 4}", "column 3, but the one on line 2 starts in column 5"},
	"a:\n  x: 1\n   §y: 2\n  z: 3":            {"{a: {x: 1, y: 2, z: 3}}", "indentation"},
	"a:\n  - x\n §- y\nb: 1":                  {"{a: [x, y], b: 1}", "indentation"},
	"a:\n  - x\n  §y: 1\nb: 1":                {"{a: [x, {y: 1}], b: 1}", `expected "- "`},
	"a:\n  x: 1\n  §- y\n  - z\nb: 1":         {"{a: {x: 1, ~: [y, z]}, b: 1}", "not a list item"},
	"a:\n§\tx: 1\nb: 2":                       {"{a: {x: 1}, b: 2}", "not tabs"},
	"a: 1\n§beh\nb: 2":                        {"{a: 1, beh: ~, b: 2}", `expected ":"`},
	"a:\n  §first\n  y: 2":                    {"{a: {first: ~, y: 2}}", `expected ":"`},
	"a: 1\n§b\n  x: 1\n§c":                    {"{a: 1, b: {x: 1}, c: ~}", `expected ":"`},
	"a:§1\nb: 2":                              {"{a:1: ~, b: 2}", "a colon needs a space"},
	"a:§\u00a01\nb: 2":                        {"{a:\u00a01: ~, b: 2}", "a colon needs a space"},
	"a: x ? y §: z # c\nb: 2":                 {"{a: x ? y, b: 2}", `put text that has ": " in quotes`},
	"a: \"x\" §== y\nb: 2":                    {"{a: x, b: 2}", "whole value in quotes"},
	"a: §@x\nb: §\"\\q\"":                     {"{a: @x, b: }", "must be in quotes"},
	"a: §!x y\nb: §! z":                       {"{a: y, b: z}", `write "not"`},
	"a: §*x\nb: &y [§*y]":                     {"{a: *x, b: [*y]}", "unknown anchor"},
	"a: caf§\xe9\nb: 2":                       {"{a: caf\xe9, b: 2}", "save it as UTF-8"},
	"a: 1\nb: é§\x01":                         {"{a: 1, b: é\x01}", "control characters"},
	"a: §[\n---\n§b: 1":                       {"{a: []}", "no closing"},
	`{"a": 1,§}`:                              {"{a: 1}", "remove the comma before it"},
	"§/* c */\n{\"a\": 1 §// d\n}":            {"{a: 1}", "JSON has no comments"},
	"{\"a\": 1\n §\"b\": 2}":                  {"{a: 1, b: 2}", `expected ","`},
	"{\"a\": §\"x,\n \"b\": 2}":               {"{a: x,, b: 2}", "no closing quote"},
	"{\"a\": §'x',\n §b: 2,\n \"c\": §tru}":   {"{a: x, b: 2, c: tru}", "double quotes"},
	"{\"a\"§:,\n §\"b\" 2}":                   {"{a: ~, b: 2}", "expected a value"},
	"{\"a\": {}}§,\n \"b\": 2}":               {"{a: {}, b: 2}", "extra or missing"},
	"{\"a\": 1} §x":                           {"{a: 1, x: ~}", "after the top-level value"},
	"{\"a\": 1,\n \"b\": §[1,\n \"c\": 2}":    {"{a: 1, b: [1], c: 2}", `no closing "]"`},
	"{\"a\": 1,\n \"b\": §\"\\q\", \"c\": 2}": {`{a: 1, b: \q, c: 2}`, "escape"},
}

// parseMarked parses text without its § marks, and returns their offsets.
func parseMarked(marked string) (f *syntax.File, offsets []int) {
	text := ""
	for part := range strings.SplitSeq(marked, "§") {
		text += part
		offsets = append(offsets, len(text))
	}
	name := "b.yaml"
	if strings.HasPrefix(text, `{"`) || strings.HasPrefix(text, "/") {
		name = "b.json"
	}
	return syntax.Parse(name, []byte(text)), offsets[:len(offsets)-1]
}

func listErrorOffsets(f *syntax.File) (offsets []int) {
	for _, e := range f.Errors {
		offsets = append(offsets, e.Start)
	}
	return offsets
}

func TestRecovery(t *testing.T) {
	for marked, expected := range recoveryCases {
		for _, marked := range []string{marked, strings.ReplaceAll(marked, "\n", "\r\n")} {
			f, offsets := parseMarked(marked)
			checkInvariants(t, f)
			assert.Equal(t, expected[0], formatTree(f.Root), marked)
			if assert.Equal(t, offsets, listErrorOffsets(f), "%s\n%v", marked, f.Errors) {
				assert.Contains(t, f.Errors[0].Message, expected[1], marked)
				assert.Equal(t, syntax.Malformed, f.Errors[0].Severity, marked)
			}
		}
	}
}

func TestIgnoredEntries(t *testing.T) {
	for marked, message := range map[string]string{
		"a: 1\n§a: 2":         `"a" is here twice; the first is on line 1`,
		"&k a: 1\n§*k : 2":    "here twice",
		`{"a": 1, §"a": 2}`:   "here twice",
		"a: 1\n§[b]: 2":       "not a list",
		"a: 1\n§~: 2":         "not nothing",
		"a: 1\n§<<: {}":       "merging",
		"a: 1\n---\n§b: 2":    "a second document",
		"a: 1\n---\n--- §b\n": "a second document",
	} {
		f, offsets := parseMarked(marked)
		require.Equal(t, offsets, listErrorOffsets(f), marked)
		assert.Contains(t, f.Errors[0].Message, message)
		assert.Equal(t, syntax.EntryIgnored, f.Errors[0].Severity)
		var entries []string
		for key, value := range f.Sections() {
			entries = append(entries, key.Value+value.Value)
		}
		assert.Equal(t, []string{"a1"}, entries, marked)
	}
}

func TestEmptyFiles(t *testing.T) {
	for _, text := range []string{"", "\ufeff", "\n# c\n", "---\n"} {
		f := syntax.Parse("b.yaml", []byte(text))
		assert.Empty(t, f.Errors)
		assert.Equal(t, syntax.Null, f.Root.Kind)
		assert.True(t, isMalformed(syntax.Parse("b.json", []byte(text))))
	}
}

func TestLimits(t *testing.T) {
	nest := func(depth int) string { return strings.Repeat("[", depth) + "0" + strings.Repeat("]", depth) }
	aliases := "n0: &n0 a\n"
	for i := range 60 {
		aliases += fmt.Sprintf("n%d: &n%[1]d [*n%d, *n%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ name, text, message string }{
		{"b.yaml", strings.Repeat("#", syntax.MaxBytes+1), "MiB"},
		{"b.yaml", "[" + strings.Repeat("0,", syntax.MaxItems/2) + "0]", "list items"},
		{"b.yaml", aliases, "alias"},
		{"b.yaml", nest(syntax.MaxDepth + 2), "deep"},
		{"b.json", nest(syntax.MaxDepth + 2), "deep"},
		{"b.yaml", strings.Repeat("[", 20_000), "deep"},
		{"b.yaml", strings.Repeat("- ", 2_000) + `"`, "deep"},
	} {
		f := syntax.Parse(c.name, []byte(c.text))
		require.Len(t, f.Errors, 1, c.message)
		assert.Equal(t, syntax.LimitExceeded, f.Errors[0].Severity)
		assert.Contains(t, f.Errors[0].Message, c.message)
		assert.Equal(t, syntax.Null, f.Root.Kind)
	}
	assert.Empty(t, syntax.Parse("b.yaml", []byte(nest(syntax.MaxDepth+1))).Errors)
	assert.Empty(t, syntax.Parse("b.json", []byte(nest(syntax.MaxDepth+1))).Errors)

	parser, source := syntax.Parser{ItemCount: syntax.MaxItems - 3}, syntax.NewSource("b", []byte("[1, 2, 3]"))
	assert.Empty(t, parser.ParseJSON(source).Errors)
	assert.Equal(t, syntax.MaxItems, parser.ItemCount)
	assert.Equal(t, syntax.LimitExceeded, parser.ParseJSON(source).Errors[0].Severity)
}

// BenchmarkParse shows by its throughput at two sizes that time is linear, also with an error on every line.
func BenchmarkParse(b *testing.B) {
	for _, c := range []struct{ name, start, entry, end string }{
		{"valid.yaml", "", "n%d:\n  - if: health < 0.5 # c\n  - {wait: \"1s\"}\n", ""},
		{"one-error.yaml", "", "n%d:\n  - if: health < 0.5 # c\n  - {wait: \"1s\"}\n", `"`},
		{"quotes.yaml", "", "n%d: \"a\nm: 'b\n", ""},
		{"brackets.yaml", "", "n%d: [a, {b: c\n", ""},
		{"colons.yaml", "a: 1\n", "n%d\n# c\n", ""},
		{"one-line.yaml", "[", "é%d, ", "]"},
		{"one-line.json", "{", `"é%d": [1], `, `"": 0}`},
		{"unclosed.json", "{", `"é%d": [1] `, ""},
	} {
		for _, count := range []int{2_000, 20_000} {
			data := []byte(c.start)
			for i := range count {
				data = fmt.Appendf(data, c.entry, i)
			}
			data = append(data, c.end...)
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					require.GreaterOrEqual(b, len(syntax.Parse(c.name, data).Root.Children), count)
				}
			})
		}
	}
}
