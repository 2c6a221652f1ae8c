package engine

import (
	"runtime"
	"slices"
	"strings"
	"sync"
)

type (
	callStack [12]uintptr
	callSite  struct {
		file string
		line int
	}
)

var (
	// registeredPackages is the set of import paths whose frames Caller skips.
	registeredPackages sync.Map
	// callSites caches the callSite of each callStack. A program has a bounded number.
	callSites sync.Map
)

// RegisterPackage makes Caller skip the package of the function that is skip frames
// above the caller of RegisterPackage.
func RegisterPackage(skip int) {
	var stack [1]uintptr
	frame, _ := runtime.CallersFrames(stack[:runtime.Callers(skip+2, stack[:])]).Next()
	registeredPackages.Store(packageOf(frame.Function), true)
}

// Caller returns the innermost call site that is outside the registered packages or in a test.
func Caller() (file string, line int) {
	var stack callStack
	depth := runtime.Callers(2, stack[:])
	site, known := callSites.Load(stack)
	if !known {
		site, _ = callSites.LoadOrStore(stack, findCallSite(slices.Clone(stack[:depth])))
	}
	return site.(callSite).file, site.(callSite).line
}

func findCallSite(stack []uintptr) callSite {
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if _, skipped := registeredPackages.Load(packageOf(frame.Function)); !skipped || strings.HasSuffix(frame.File, "_test.go") {
			return callSite{frame.File, frame.Line}
		}
	}
	return callSite{}
}

// packageOf returns the import path in a symbol name such as "a.org/b/c.F[...].func1".
func packageOf(function string) string {
	directoryEnd := strings.LastIndexByte(function, '/') + 1
	name, _, _ := strings.Cut(function[directoryEnd:], ".")
	return function[:directoryEnd] + name
}
