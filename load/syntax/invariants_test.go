package syntax_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/wits-go/wits/load/syntax"
)

type failer interface {
	Fatalf(format string, args ...any)
}

func sliceText(f *syntax.File, r syntax.Range) string { return f.Text[r.Start:r.End] }

func isMalformed(f *syntax.File) bool {
	return slices.ContainsFunc(f.Errors, func(e syntax.Error) bool { return e.Severity != syntax.EntryIgnored })
}

func listNodes(n *syntax.Node) []*syntax.Node {
	nodes := []*syntax.Node{n}
	for _, child := range n.Children {
		nodes = append(nodes, listNodes(child)...)
	}
	return nodes
}

// formatTree returns the structure and values of a tree in the flow style.
func formatTree(n *syntax.Node) string {
	var parts []string
	for i, child := range n.Children {
		if n.Kind == syntax.Mapping && i%2 == 1 {
			parts[len(parts)-1] += ": " + formatTree(child)
		} else {
			parts = append(parts, formatTree(child))
		}
	}
	list := strings.Join(parts, ", ")
	return [...]string{"~", n.Value, "[" + list + "]", "{" + list + "}", "*" + n.Value}[n.Kind]
}

// checkInvariants checks what holds for the tree of any text.
func checkInvariants(t failer, f *syntax.File) {
	expect := func(holds bool, what string, r syntax.Range) {
		if !holds {
			t.Fatalf("%s, at %v in %q", what, r, f.Text)
		}
	}
	for i, e := range f.Errors {
		expect(0 <= e.Start && e.Start <= e.End && e.End <= len(f.Text), "an error is outside the text", e.Range)
		expect(i == 0 || f.Errors[i-1].Start <= e.Start, "errors are not ordered", e.Range)
	}
	for i, comment := range f.Comments {
		expect(comment.Start < comment.End && (i == 0 || f.Comments[i-1].End <= comment.Start), "comments are not ordered", comment)
	}
	expect(f.Root.Start >= 0 && f.Root.End <= len(f.Text), "the root is outside the text", f.Root.Range)
	nodes := listNodes(f.Root)
	for _, n := range nodes {
		expect(n.Start <= n.ContentStart && n.ContentStart <= n.End, "the content is outside its node", n.Range)
		expect(n.Kind != syntax.Mapping || len(n.Children)%2 == 0, "a key has no value", n.Range)
		previousEnd := n.ContentStart
		for _, child := range n.Children {
			expect(child.Parent == n, "wrong parent", child.Range)
			expect(previousEnd <= child.Start && child.End <= n.End, "children overlap or leave their parent", child.Range)
			expect(child.Indicator == -1 || previousEnd <= child.Indicator && child.Indicator < child.Start && strings.ContainsAny(f.Text[child.Indicator:][:1], "-?:"), "wrong indicator", child.Range)
			previousEnd = child.End
		}
		if len(n.Children) == 0 && n.Start < n.End {
			expect(f.NodeAt(n.End-1) == n, "NodeAt finds another node", n.Range)
		}
		offset := f.OffsetInScalar(n, len(n.Value)/2)
		expect(n.Start <= offset && offset <= n.End, "OffsetInScalar leaves the node", n.Range)
	}
	// The YAML library can skip characters after a U+FEFF that is inside the text.
	if isMalformed(f) || strings.Contains(f.Text[f.Offset(1, 1):], "\ufeff") {
		return
	}
	for _, n := range nodes {
		if n.Kind == syntax.Scalar {
			value := reparseScalar(f, n)
			expect(value == n.Value, fmt.Sprintf("the range parses to %q, not %q", value, n.Value), n.Range)
			checkScalarOffsets(t, f, n)
		}
	}
	rest := f.Text[f.Root.End:]
	if hasOneDocument := !strings.Contains(rest, "---") && !strings.Contains(rest, "..."); hasOneDocument && !strings.Contains(f.Text, "%") {
		expect(strings.Trim(listUncoveredText(f, nodes), " \t\r\n\u0085\u2028\u2029\ufeff-?:,[]{}.") == "", "text is in no scalar or comment", f.Root.Range)
	}
}

// listUncoveredText returns the bytes that are in no leaf, anchor or comment.
func listUncoveredText(f *syntax.File, nodes []*syntax.Node) string {
	text, ranges := []byte(f.Text), slices.Clone(f.Comments)
	for _, n := range nodes {
		if ranges = append(ranges, n.Anchor); n.Kind != syntax.Sequence && n.Kind != syntax.Mapping {
			ranges = append(ranges, syntax.Range{Start: n.ContentStart, End: n.End})
		}
	}
	for _, r := range ranges {
		copy(text[r.Start:r.End], strings.Repeat(" ", r.End-r.Start))
	}
	return string(text)
}

// reparseScalar returns the library's value for the text in a scalar's range, at the scalar's indentation.
func reparseScalar(f *syntax.File, n *syntax.Node) (value string) {
	text := f.Text[n.ContentStart:n.End]
	if strings.HasSuffix(f.Name, ".json") {
		if n.Style == syntax.Plain || json.Unmarshal([]byte(text), &value) != nil {
			return text
		}
		return value
	}
	if n.Style == syntax.Plain && !strings.ContainsAny(text, "\r\n\u0085\u2028\u2029") {
		return text
	}
	prefix := "--- "
	if n.Parent != nil && n.Parent.Style == syntax.Block {
		before := strings.TrimPrefix(f.Text[:n.Parent.ContentStart], "\ufeff")
		indent := len(before) - len(strings.TrimRight(before, " \t-?:"))
		prefix = strings.Repeat(" ", indent) + "- "
	}
	var document yaml.Node
	if err := yaml.Load([]byte(prefix+text), &document); err != nil {
		return err.Error()
	}
	scalar := &document
	for len(scalar.Content) > 0 {
		scalar = scalar.Content[0]
	}
	return scalar.Value
}

// checkScalarOffsets checks that each visible character of a value maps to itself or to an escape sequence.
func checkScalarOffsets(t failer, f *syntax.File, n *syntax.Node) {
	for index, expected := range n.Value {
		if index > 100 || strings.ContainsRune(" \t\r\n\u0085\u2028\u2029", expected) {
			continue
		}
		if actual, _ := utf8.DecodeRuneInString(f.Text[f.OffsetInScalar(n, index):]); actual != expected && (actual != '\\' || n.Style != syntax.DoubleQuoted) {
			t.Fatalf("index %d of %q maps to %q in %q", index, n.Value, actual, f.Text)
		}
	}
}
