package main

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/reload"
)

// foreign has a file of each other tool's, with a place for the name of its only leaf or state.
var foreign = map[string]string{
	"tree.xml":    `<root BTCPP_format="4"><BehaviorTree ID="Main"><%s/></BehaviorTree></root>`,
	"tree.json":   `{"id": "t", "title": "Main", "root": "n", "nodes": {"n": {"id": "n", "name": "%s"}}}`,
	"chart.scxml": `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="Main"><state id="%s"/></scxml>`,
}

func TestEveryCommandTakesOtherToolsFiles(t *testing.T) {
	for name, text := range foreign {
		desk(t, name, fmt.Sprintf(text, "explore"), "s.yaml", "steps: [tick: 1s]")
		assert.Equal(t, []string{`["Main"]`}, fields(t, succeeds(t, "check --json "+name), "behaviors"))
		assert.Regexp(t, "explore|random place", succeeds(t, "graph "+name))
		assert.Len(t, fields(t, succeeds(t, "play --json --scenario s.yaml "+name)), 2)
		assert.Equal(t, name, compareJSON(t, name+" random --matches 1").Brains[0].Name)
	}
}

func TestOtherToolsFilesAreReloaded(t *testing.T) {
	for name, text := range foreign {
		desk(t, name, fmt.Sprintf(text, "Before"))
		watcher, err := reload.Watch(load.Loader[nobody]{Formats: formats[nobody](), Stub: true}, ".", name)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile("draft", fmt.Appendf(nil, text, "After"), 0o666))
		require.NoError(t, os.Rename("draft", name))
		select {
		case <-watcher.Ready():
		case <-time.After(time.Minute):
		}
		_, err = watcher.Poll()
		require.NoError(t, err)
		assert.Contains(t, diagram.Text(watcher.Brain().Graph()), "After")
		require.NoError(t, watcher.Close())
	}
}
