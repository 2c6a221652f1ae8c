// Package check resolves the names in the syntax trees of a load against a catalog, checks
// their types, and returns a description of the files with diagnostics.
//
// It does not depend on the type of the user's value, and builds no behaviors. It continues
// after errors: an invalid node has the definition registry.Invalid, and an invalid
// expression a nil term. What it knows about a node comes from that node's declaration.
package check
