package syntax

// ParseTolerantly parses YAML as if the library had rejected it.
func ParseTolerantly(text string) *File {
	p := newParseState(NewSource("b.yaml", []byte(text)), false, 0)
	root := p.parseTolerantly(true)
	p.validateTree(root)
	return &File{Source: p.Source, Root: root, Comments: p.comments, Errors: p.errors}
}
