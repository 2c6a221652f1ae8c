// Package stats has the constants that the lab's figures share.
package stats

const (
	// Z is the half width of a 95% interval, in standard errors.
	Z = 1.959963984540054
	// MeanRating is the rating of an average brain.
	MeanRating = 1500
)
