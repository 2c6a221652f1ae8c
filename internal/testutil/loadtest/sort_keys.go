package loadtest

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// SortKeys returns a JSON document twice: with the keys of every object in ascending
// order, and in descending order.
func SortKeys(t testing.TB, document string) [2]string {
	t.Helper()
	var value any
	require.NoError(t, json.Unmarshal([]byte(document), &value))
	return [2]string{encodeSorted(t, value, false), encodeSorted(t, value, true)}
}

func encodeSorted(t testing.TB, value any, descending bool) string {
	var items []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			items = append(items, encodeSorted(t, item, descending))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, encodeSorted(t, key, descending)+": "+encodeSorted(t, value[key], descending))
		}
		if descending {
			slices.Reverse(items)
		}
		return "{" + strings.Join(items, ",\n") + "}"
	}
	scalar, err := json.Marshal(value)
	require.NoError(t, err)
	return string(scalar)
}
