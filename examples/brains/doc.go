// Package brains holds the arena's four brains as files. Each plays exactly as its
// twin in Go does, so they are a starting point for a brain of your own:
//
//	wits compare examples/brains/hybrid.yaml hybrid
package brains
