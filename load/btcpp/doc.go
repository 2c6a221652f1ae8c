// Package btcpp runs the XML files of BehaviorTree.CPP 3 and 4, and the projects of
// its editor Groot, with the leaves of a [load.Catalog]. A tree behaves as
// it does there, tick for tick; docs/importing.md lists the differences.
//
// List [Format] in [load.Loader.Formats]. [WritePalette] gives Groot2 the catalog.
package btcpp
