// Package syntax parses a brain file, YAML or JSON, into a lossless syntax tree.
//
// A [File] keeps its source text, and every [Node], comment and [Error] has a byte
// range in that text, so a tool can replace one node and leave all other bytes
// unchanged. Parsing never fails: an invalid file gives errors and a tree of
// everything around them.
package syntax
