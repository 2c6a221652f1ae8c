// Package compile builds behaviors from the checked description of a load, and compiles them to a brain.
//
// It also runs on a description with errors, with placeholders for the invalid nodes and
// expressions, so that one load reports the errors of both stages.
package compile
