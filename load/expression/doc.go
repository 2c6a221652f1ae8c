// Package expression checks the expressions of brain files and turns them into
// closures that allocate nothing and give the same bits on every platform.
//
// A [Term] is a checked expression. [Parse] makes one from the syntax of brain
// files. The parser of another language builds one from [Literal], [Key] and
// [Apply], and adds operators of its own with [Func] and [Func2]. [Condition],
// [Bind], [AsKey] and [Assign] put terms to use.
//
// A term that reads an unset key has no value. A comparison with such a term is
// false, so booleans always have a value.
package expression
