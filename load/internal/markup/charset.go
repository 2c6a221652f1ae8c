package markup

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']*)`)

// decoded turns the values of a document that is not UTF-8 into that.
func decoded(root *Element, text string) (*Element, *syntaxError) {
	if utf8.ValidString(text) {
		return root, nil
	}
	label := "utf-8"
	if declared := declaredEncoding.FindStringSubmatch(text); declared != nil {
		label = strings.TrimSpace(declared[1])
	}
	encoding, name := charset.Lookup(label)
	for e := range root.All() {
		for i := range e.Attributes {
			a := &e.Attributes[i]
			if utf8.ValidString(a.raw) {
				continue
			}
			if encoding == nil || name == "utf-8" {
				return nil, &syntaxError{a.Offset, fmt.Errorf("the value is not valid %s; save the file as UTF-8", label)}
			}
			raw, _ := encoding.NewDecoder().String(a.raw) // which replaces what it cannot read
			a.Value = replaced(raw)
		}
	}
	return root, nil
}
