package btcpp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load/btcpp"
)

func TestLeavesReceiveWideValues(t *testing.T) {
	loadtest.RequireWideValues(t, btcpp.Format[loadtest.WideValue](), "t.xml",
		v4(`<ReactiveFallback><Sequence><Ready/><Record/></Sequence><AlwaysSuccess/></ReactiveFallback>`))
}

func TestNodesDeclareCategoriesFlagsAndParameterTypes(t *testing.T) {
	xml := v4(`<PipelineSequence _skipIf="n == 3">
		<Fallback><Script code="n := 1"/></Fallback>
		<ReactiveFallback><ScriptCondition code="n > 0"/></ReactiveFallback>
		<ParallelAll><SetBlackboard output_key="word" value="hello"/></ParallelAll>
		<RoundRobin wrap_around="true"><AlwaysSuccess/></RoundRobin>
		<Repeat num_cycles="{n}"><RateController hz="2.5"><Sleep msec="5"/></RateController></Repeat>
		<SubTree ID="Inner" count="{n}"/>
	</PipelineSequence>`, tree("Inner", `<WaitValueUpdate entry="count"><AlwaysFailure/></WaitValueUpdate>`))
	assert.Equal(t, []string{
		"Main: decorator",
		"pipeline sequence: sequence [reactive] _skipIf:boolean:expression",
		"fallback: selector",
		"Script: action code:other:expression",
		"reactive fallback: selector [reactive]",
		"ScriptCondition: condition code:boolean:expression",
		"parallel all: parallel",
		"SetBlackboard: action output_key:text:key:output value:text:literal",
		"round robin: composite wrap_around:boolean:literal",
		"AlwaysSuccess: action",
		"repeat: decorator [repeats] num_cycles:integer:key",
		"rate controller: decorator [limits] hz:number:literal",
		"Sleep: action [waits] msec:integer:literal",
		"Inner: decorator count:other:key",
		"wait value update: decorator [waits] entry:other:key",
		"AlwaysFailure: action",
	}, loadtest.FormatDeclarations(t, mustLoad(t, newLoader(), loadtest.Files("t.xml", xml), "t.xml")))
}
