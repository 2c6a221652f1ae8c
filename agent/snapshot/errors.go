package snapshot

import (
	"errors"

	"github.com/wits-go/wits/internal/codec"
)

// The causes of serialization and validation errors, for [errors.Is].
var (
	// ErrUnsavable means that a value, a team or a brain cannot be saved with
	// the options given.
	ErrUnsavable = codec.ErrUnsavable
	// ErrForeign means that the data is not a snapshot.
	ErrForeign = errors.New("the data is not a snapshot")
	// ErrTruncated means that the end of the snapshot is missing.
	ErrTruncated = errors.New("the snapshot is truncated")
	// ErrCorrupt means that the snapshot has been damaged or forged.
	ErrCorrupt = codec.ErrCorrupt
	// ErrVersion means that a later release has written the snapshot.
	ErrVersion = errors.New("the snapshot has a newer format")
	// ErrMismatch means that the snapshot is of another kind, has an incompatible value, or needs
	// a brain, a team or a [Refer] that was not passed.
	ErrMismatch = codec.ErrMismatch
)
