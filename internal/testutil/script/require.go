package script

import "github.com/stretchr/testify/require"

// These assertions are for the inner loops of property tests. They call testify only on
// failure, because it captures a stack trace on every call.

// RequireNoError is require.NoError.
func RequireNoError(t require.TestingT, err error) {
	if err != nil {
		require.NoError(t, err)
	}
}

// RequireEqual is require.Equal for comparable values.
func RequireEqual[V comparable](t require.TestingT, expected, actual V, messageAndArguments ...any) {
	if expected != actual {
		require.Equal(t, expected, actual, messageAndArguments...)
	}
}
