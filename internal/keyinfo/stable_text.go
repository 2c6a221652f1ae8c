package keyinfo

import (
	"strings"

	"github.com/wits-go/wits/core"
)

// StableText returns the text by which snapshots identify a parameter's value. It is the
// same in every release: a literal vector, "[3, 4, 0]", is written as a struct, "{3 4 0}".
func StableText(param core.Param) string {
	if param.Binding != core.BindingLiteral || param.Type == core.TypeText || !strings.Contains(param.Value, ", ") {
		return param.Value
	}
	var text strings.Builder
	for i, piece := range strings.Split(param.Value, "[") {
		inner, rest, isClosed := strings.Cut(piece, "]")
		switch components := strings.Split(inner, ", "); {
		case i == 0:
			text.WriteString(piece)
		case isClosed && len(components) == 3:
			text.WriteString("{" + strings.Join(components, " ") + "}" + rest)
		default:
			text.WriteString("[" + piece)
		}
	}
	return text.String()
}
