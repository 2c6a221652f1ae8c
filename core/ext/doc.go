// Package ext is for authors of techniques: packages that define kinds of behavior
// for others to use, as goals and think do. For one composite or decorator, package
// core is enough.
//
// Go compiles generic code again in each package that names its types. So write a
// technique for the one type [Value], and export thin generic functions that
// convert with [Erase], [Typed] and the Erase functions for hooks.
//
// The rest of the package is what goals and think use beyond package core: children that
// are created at runtime ([Queue]), finer control of a [Lane], declarations of events ([Listen],
// [Backlog]), timers, state migration ([AllowMigration]) and support for tools ([ActivityOf]).
package ext
