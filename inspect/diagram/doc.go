// Package diagram writes any brain as an outline, a Mermaid flowchart or a
// Graphviz graph. Package [github.com/wits-go/wits/inspect/diagram/svg] draws it.
//
// Each function takes the result of a brain's Graph method, or any node of that.
// Names are escaped, so they stay text whatever they contain.
package diagram
