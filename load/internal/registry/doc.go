// Package registry holds what brain files can name: the declarations of the built-in
// nodes, and the entries and types that a host application registers.
//
// A declaration has all that the checker needs to know about a node, so that no later
// stage tests a node's name.
package registry
