package trace_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/trace"
)

// panickingNamer panics for the value 13.
type panickingNamer struct{}

func (panickingNamer) NameOf(value any) string {
	if value == 13 {
		panic("unknown id")
	}
	return ""
}

type (
	panickingStringer  struct{ ID int }
	panickingError     struct{}
	panickingMarshaler struct{ id int }
	panickingWriter    struct{}
)

func (panickingStringer) String() string                  { panic("no text") }
func (e panickingError) Error() string                    { panic(e) } // which package fmt does not contain
func (panickingMarshaler) MarshalBinary() ([]byte, error) { panic("no bytes") }
func (*panickingMarshaler) UnmarshalBinary([]byte) error  { return nil }
func (panickingWriter) Write([]byte) (int, error)         { panic("no disk") }

func spawnWithKeys(keys ...blackboard.Entry) *agent.Agent[panickingNamer] {
	idle := bt.Action("idle", func(panickingNamer, *core.Context) core.Status { return core.Running })
	return agent.MustCompile(blackboard.Local(idle, keys...)).Spawn(panickingNamer{})
}

func TestCaptureContainsAndReportsPanics(t *testing.T) {
	for expected, value := range map[string]any{
		"NameOf panicked: unknown id": 13,
		"formatting a []trace_test.panickingStringer: a String or Error method panicked: no text":              []panickingStringer{{1}},
		"formatting a trace_test.panickingError: a String or Error method panicked: trace_test.panickingError": panickingError{},
		"a MarshalBinary method panicked: no bytes":                                                            panickingMarshaler{1},
	} {
		t.Run(expected, func(t *testing.T) {
			key, marshaled := blackboard.NewKey[any]("key"), blackboard.NewKey[panickingMarshaler]("marshaled")
			var setValue func(*core.Context, bool)
			a := agent.MustCompile(blackboard.With(core.Define("test", "test", func(b *core.Builder) core.Logic[panickingNamer] {
				anyVar, marshaledVar := key.Bind(b), marshaled.Bind(b)
				setValue = func(c *core.Context, set bool) {
					switch typed, isMarshaler := value.(panickingMarshaler); {
					case !set:
						anyVar.Set(c, 1)
						marshaledVar.Set(c, panickingMarshaler{})
					case isMarshaler:
						marshaledVar.Set(c, typed)
					default:
						anyVar.Set(c, value)
					}
				}
				return core.Logic[panickingNamer]{Tick: func(panickingNamer, *core.Context) core.Status { return core.Running }}
			}), key, marshaled)).Spawn(panickingNamer{})
			var file bytes.Buffer
			recorder := trace.NewRecorder(&file)
			recorder.Add("a", a)
			recorder.Add("b", spawnWithKeys())
			_, err := a.Tick(step)
			require.NoError(t, err)

			setValue(a.Context(), true)
			require.EqualError(t, recorder.Capture(), `recording "a": `+expected)
			setValue(a.Context(), false)
			tick(t, recorder, a)
			require.NoError(t, recorder.Close())

			recording := read(t, file.Bytes())
			assert.Contains(t, fmt.Sprint(frame(t, recording, "a", 0).Notes), expected)
			assert.Len(t, frame(t, recording, "a", 0).Active, 1)
			assert.NotContains(t, fmt.Sprint(frame(t, recording, "a", 1).Notes), "panicked")
			assert.Empty(t, frame(t, recording, "b", 0).Notes)
		})
	}
}

func TestAPanicInARandomDefaultLeavesTheAgentUnchanged(t *testing.T) {
	a := spawnWithKeys(blackboard.NewKey[int]("key").Drawn(func(*core.Rand) int { panic("no default") }))
	recorder := trace.NewFlightRecorder(1)
	recorder.Add("a", a)
	_, err := a.Tick(step)
	require.NoError(t, err)
	expected := a.Hash()
	require.ErrorContains(t, recorder.Capture(), "default panicked: no default")
	assert.Equal(t, expected, a.Hash())
}

func TestAPanicInTheWriterIsAWriteError(t *testing.T) {
	recorder := trace.NewRecorder(panickingWriter{})
	require.ErrorContains(t, recorder.Capture(), "panicked: no disk")
	require.ErrorContains(t, recorder.Close(), "panicked: no disk")
}
