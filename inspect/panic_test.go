package inspect_test

import (
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect"
	"github.com/wits-go/wits/inspect/internal/sample"
)

// panickingValue panics in each method that the inspector calls.
type panickingValue int

func (panickingValue) Error() string               { panic("no text") }
func (*panickingValue) UnmarshalText([]byte) error { panic("no parser") }

func TestSyncContainsAndReportsPanics(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key := blackboard.NewKey[panickingValue]("key").Default(1)
		a := agent.MustCompile(blackboard.With(bt.Do("idle", func(*guard, *core.Context) {}), key)).Spawn(&guard{})
		in := inspect.New(inspect.Options{Control: true})
		getState := func() string { return call(in, "/api/state", "").Body.String() }

		in.Watch("guard", a)
		assert.True(t, in.Sync())
		assert.Contains(t, getState(), "a String or Error method panicked: no text")

		in.Notify("reloaded", panickingValue(0))
		in.Sync()
		assert.Contains(t, getState(), `reloaded\nan Error method panicked: no text`, "a repeated panic is reported once")

		response := call(in, "/api/set", `{"agent": "guard", "key": "key", "value": "2"}`)
		assert.NotEqual(t, http.StatusOK, response.Code)
		assert.Contains(t, response.Body.String(), "panicked: no parser")

		crowd := agent.NewCrowd[*guard]()
		crowd.Spawn(agent.MustCompile(sample.Hybrid()), &guard{})
		inspect.WatchCrowd(in, crowd, func(*guard) string { panic("no name") })
		assert.Contains(t, call(in, "/api/agents", "").Body.String(), "agent #")
		assert.Contains(t, getState(), "the name function of WatchCrowd panicked: no name")
	})
}
