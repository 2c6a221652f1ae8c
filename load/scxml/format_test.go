package scxml_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load/scxml"
)

func TestLeavesReceiveWideValues(t *testing.T) {
	loadtest.RequireWideValues(t, scxml.Format[loadtest.WideValue](), "c.scxml",
		chart(`<state id="a"><transition cond="ready" target="b"><g:record/></transition></state><state id="b"/>`))
}

func TestNodesDeclareCategoriesAndParameterTypes(t *testing.T) {
	file, err := newLoader().Load(loadtest.Files("c.scxml", chart(`<state id="a">
		<onentry><if cond="isArmed"><send event="go" delay="1s"/><else/></if></onentry>
		<transition event="go" target="b"><raise event="left"/></transition>
	</state><final id="b"/>`)), "c.scxml")
	require.NoError(t, err)
	assert.Subset(t, loadtest.FormatDeclarations(t, file), []string{
		"c: machine", "a: state", "on enter: hook", "if: composite", "isArmed: condition", "then: hook", "go: action after:duration:literal", "else: hook",
		"on transition: hook sentence:text:literal", "left: action",
	})
}
