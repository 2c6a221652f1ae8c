// Package checks has no code, only tests of the repository as a whole: what
// may import what, and that the manual's code is code that runs.
package checks
