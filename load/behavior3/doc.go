// Package behavior3 loads the files of the behavior3 editor: exported trees and
// projects, and .b3 files. Their nodes behave as in behavior3js and behavior3go.
//
// List [Format] in a [load.Loader]. Custom nodes are looked up in its catalog.
package behavior3
