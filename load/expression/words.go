package expression

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	stringLiteral   = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`)")
	durationLiteral = regexp.MustCompile(`^(?:\d*\.?\d+(?:ns|us|µs|ms|s|m|h))+\b`)
)

// maxNameWords is the number of words that a name with a keyword in it may have.
const maxNameWords = 8

var keywords = []string{"and", "or", "not", "in", "true", "false"}

// mask hides from the parser what it would not take for an identifier: durations,
// names of several words, and its own reserved words. Each becomes as many
// underscores, and hidden has what stood there by its offset in characters.
func mask(text string, has func(string) bool) (masked string, hidden map[int]string) {
	var out strings.Builder
	hidden = map[int]string{}
	offset, done := 0, 0
	write := func(s string, hide bool) {
		n := utf8.RuneCountInString(s)
		if done += len(s); hide {
			hidden[offset], s = s, strings.Repeat("_", n)
		}
		out.WriteString(s)
		offset += n
	}
	for done < len(text) {
		length, kind := scanToken(text[done:])
		token := text[done : done+length]
		if kind != wordsToken {
			write(token, kind == durationToken)
			continue
		}
		for words := strings.Split(token, " "); len(words) > 0; {
			n := nameLength(words, has)
			write(strings.Join(words[:max(n, 1)], " "), n > 0)
			if words = words[max(n, 1):]; len(words) > 0 {
				write(" ", false)
			}
		}
	}
	return out.String(), hidden
}

type tokenKind uint8

const (
	otherToken    tokenKind = iota // a string, a number, or any other character
	durationToken                  // such as 1m30s
	wordsToken                     // words that are separated by single spaces
)

// scanToken returns the length in bytes and the kind of the first token in text, which is not empty.
func scanToken(text string) (length int, kind tokenKind) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case isWordStart(first):
		return measureWords(text), wordsToken
	case first == '"' || first == '\'' || first == '`':
		return max(len(stringLiteral.FindString(text)), size), otherToken
	case first != '.' && (first < '0' || first > '9'):
		return size, otherToken
	}
	if unit, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, ".0123456789")); strings.ContainsRune("nuµmsh", unit) {
		if duration := durationLiteral.FindString(text); duration != "" {
			return len(duration), durationToken
		}
	}
	if first == '.' {
		return size, otherToken
	}
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return r < utf8.RuneSelf && isWordPart(r) })), otherToken
}

func isWordStart(r rune) bool { return r == '_' || unicode.IsLetter(r) }
func isWordPart(r rune) bool  { return isWordStart(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// measureWords returns the length in bytes of the words at the start of text.
func measureWords(text string) int {
	for rest := text; ; rest = rest[1:] {
		rest = strings.TrimLeftFunc(rest, isWordPart)
		afterSpace, hasSpace := strings.CutPrefix(rest, " ")
		if next, _ := utf8.DecodeRuneInString(afterSpace); !hasSpace || !isWordStart(next) {
			return len(text) - len(rest)
		}
	}
}

// nameLength returns how many words make the first name, or 0 for a keyword. A
// name ends at the next keyword, unless one that is known goes on past it.
func nameLength(words []string, has func(string) bool) int {
	plain := 0
	for plain < len(words) && !isOperator(words[plain:], has) {
		plain++
	}
	if plain == len(words) {
		return len(words)
	}
	for n := min(len(words), maxNameWords); n > max(plain, 1); n-- {
		if (n == len(words) || slices.Contains(keywords, words[n])) && has(strings.Join(words[:n], " ")) {
			return n
		}
	}
	return plain
}

// isOperator reports whether the first of some words is a keyword. "In" before an
// unknown word is not, so that a name such as "in range" can be stubbed.
func isOperator(words []string, has func(string) bool) bool {
	if words[0] == "in" && len(words) > 1 && !slices.Contains(keywords, words[1]) {
		return has(words[1])
	}
	return slices.Contains(keywords, words[0])
}
