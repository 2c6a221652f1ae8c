package blackboard_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/keyinfo"
)

func ExampleVec_String() {
	fmt.Println(blackboard.Vec{X: 3, Y: -0.5})
	// Output: [3, -0.5, 0]
}

func TestSnapshotsIdentifyLiteralVectorsAsStructs(t *testing.T) {
	point := blackboard.Vec{X: 1, Y: -2.5, Z: 1e30}
	for expected, value := range map[string]any{
		"{1 -2.5 1e+30}":           blackboard.Const(point),
		"[{1 -2.5 1e+30} {0 0 0}]": []blackboard.Vec{point, {}},
		"{gate {1 -2.5 1e+30}}": struct {
			Name     string
			Position blackboard.Vec
		}{"gate", point},
		"[1, 2, 3]":        "[1, 2, 3]",
		"home + [1, 2, 3]": blackboard.Computed[blackboard.Vec]("home + [1, 2, 3]", nil),
	} {
		assert.Equal(t, expected, keyinfo.StableText(core.NewParam("to", value)))
	}
	brain := agent.MustCompile(blackboard.Within(1, blackboard.Const(point), func(int) blackboard.Vec { return point }))
	assert.Equal(t, "near {1 -2.5 1e+30}", brain.Graph().ID())
}
