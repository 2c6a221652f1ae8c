package btcpp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
)

// interrupted halts a node in the tick in which the letters of f give F.
func interrupted(letters, node string) string {
	return `<ReactiveSequence><Cond f="` + letters + `"/>` + node + `</ReactiveSequence>`
}

const skipped = `<Beep _skipIf="true"/>`

func TestControls(t *testing.T) {
	expectAll(t, []example{
		{"a sequence resumes", v4(`<Sequence><Cond c="SF"/><Act a="RS"/><Act b="S"/></Sequence>`), "c:S a:R =R | a:S b:S =S | c:F =F"},
		{"a fallback resumes", v4(`<Fallback><Cond c="FS"/><Act a="RF"/><Act b="F"/></Fallback>`), "c:F a:R =R | a:F b:F =F | c:S =S"},
		{"skipped children are passed over", v4(`<Fallback><Sequence>` + skipped + skipped + `</Sequence><Act a="F"/></Fallback>`), "a:F =F"},
		{"an async sequence yields after an instant child only", v4(`<AsyncSequence><Act a="S"/><Act b="RS"/>` + skipped + `<Act c="S"/></AsyncSequence>`),
			"a:S =R | b:R =R | b:S c:S =S"},
		{"an async fallback yields", v4(`<AsyncFallback><Cond a="F"/><Cond b="F"/></AsyncFallback>`), "a:F =R | b:F =F"},
		{"memory survives a failure", v4(`<SequenceWithMemory><Act a="S"/><Act b="FS"/></SequenceWithMemory>`), "a:S =R | b:F =F | b:S =S | a:S =R"},
		{"memory survives a halt", v4(interrupted("SSFS", `<SequenceWithMemory><Act a="S"/><Act b="R"/></SequenceWithMemory>`)),
			"f:S a:S =R | f:S b:R =R | f:F b:halt =F | f:S b:R =R"},
		{"a reactive node halts after it ticks", v4(`<ReactiveFallback><Act a="FRF"/><Act b="R"/></ReactiveFallback>`),
			"a:F b:R =R | a:R b:halt =R | a:F b:R =R"},
		{"a guard that turns true takes over", v4(`<ReactiveFallback><Sequence><Cond c="FS"/><Act a="R"/></Sequence><Act b="R"/></ReactiveFallback>`),
			"c:F b:R =R | c:S a:R b:halt =R | a:R =R"},
		{"a parallel decides after each child", v4(`<Parallel success_count="1"><Act a="R"/><Act b="RS"/><Act c="R"/></Parallel>`),
			"a:R b:R c:R =R | a:R b:S a:halt c:halt =S"},
		{"a parallel fails when too few are left", v4(`<Parallel success_count="2" failure_count="3"><Act a="F"/><Act b="RF"/><Act c="R"/></Parallel>`),
			"a:F b:R c:R =R | b:F c:halt =F"},
		{"a negative threshold counts the skipped", v4(`<Parallel>` + skipped + `<Act a="S"/></Parallel>`), "a:S =S"},
		{"a positive threshold does not", v4(`<Parallel success_count="2">` + skipped + `<Act a="S"/></Parallel>`), "a:S =R | =R"},
		{"ParallelAll waits for all", v4(`<ParallelAll max_failures="2"><Act a="F"/><Act b="RSF"/></ParallelAll>`), "a:F b:R =R | b:S =S | a:F b:F =F"},
		{"IfThenElse commits", v4(`<IfThenElse><Cond c="SF"/><Act a="RS"/><Act b="F"/></IfThenElse>`), "c:S a:R =R | a:S =S | c:F b:F =F"},
		{"IfThenElse without else never resets a failed action", v4(`<IfThenElse><Act a="FS"/><Act b="S"/></IfThenElse>`), "a:F =F | =F"},
		{"WhileDoElse halts first", v4(`<WhileDoElse><Cond c="SF"/><Act a="R"/><Act b="R"/></WhileDoElse>`), "c:S a:R =R | c:F a:halt b:R =R"},
		{"WhileDoElse replays an action", v4(`<WhileDoElse><Act a="S"/><Act b="RS"/></WhileDoElse>`), "a:S b:R =R | b:S =S | a:S b:S =S"},
		{"WhileDoElse runs an instant action again", v4(`<WhileDoElse><Beep/><Act b="R"/></WhileDoElse>`), "beep b:R =R | beep b:R =R"},
		{"TryCatch fails after the catch", v4(`<TryCatch><Act a="S"/><Act b="FS"/><Act c="RS"/></TryCatch>`), "a:S b:F c:R =R | c:S =F | a:S b:S =S"},
		{"TryCatch catches a halt if told to", v4(interrupted("SF", `<TryCatch catch_on_halt="true"><Act a="R"/><Act c="R"/></TryCatch>`)),
			"f:S a:R =R | f:F a:halt c:R c:halt =F"},
		{"and otherwise not", v4(interrupted("SF", `<TryCatch><Act a="R"/><Act c="R"/></TryCatch>`)), "f:S a:R =R | f:F a:halt =F"},
		{"a switch halts first", v4(`<Sequence><Script code="x:=0"/><ReactiveSequence><Script code="x+=1"/>
			<Switch2 variable="{x}" case_1="1.0" case_2="ANGRY"><Act a="R"/><Act b="R"/><Act c="S"/></Switch2></ReactiveSequence></Sequence>`),
			"a:R =R | a:halt b:R =R | b:halt c:S =S"},
		{"a switch matches text, and defaults while unset", v4(`<Sequence>
			<Switch2 variable="{x}" case_1="calm" case_2="wild"><Act a="S"/><Act b="S"/><Act c="S"/></Switch2>
			<SetBlackboard output_key="x" value="wild"/></Sequence>`), "c:S =S | b:S =S"},
	})
}

func TestDecorators(t *testing.T) {
	expectAll(t, []example{
		{"results are mapped", v4(`<Sequence><Inverter><AlwaysFailure/></Inverter><ForceSuccess><Act a="F"/></ForceSuccess>
			<ForceFailure><AlwaysSuccess/></ForceFailure></Sequence>`), "a:F =F"},
		{"Repeat yields after an instant run only", v4(`<Repeat num_cycles="3"><Act a="SRS"/></Repeat>`), "a:S =R | a:R =R | a:S a:S =S"},
		{"no cycles, no ticks", v4(`<Repeat num_cycles="0"><Act a="F"/></Repeat>`), "=S"},
		{"Retry counts attempts", v4(`<RetryUntilSuccessful num_attempts="2"><Act a="FFS"/></RetryUntilSuccessful>`), "a:F =R | a:F =F | a:S =S"},
		{"a count can be an entry", v4(`<Sequence><Script code="n:=2"/><Repeat num_cycles="{n}"><Beep/></Repeat></Sequence>`), "beep =R | beep =S"},
		{"KeepRunningUntilFailure", v4(`<KeepRunningUntilFailure><Act a="SRF"/></KeepRunningUntilFailure>`), "a:S =R | a:R =R | a:F =F"},
		{"RunOnce is then skipped", v4(`<Sequence><RunOnce><Act a="F"/></RunOnce><Beep/></Sequence>`), "a:F =F | beep =S"},
		{"or repeats the result", v4(`<RunOnce then_skip="false"><Act a="RF"/></RunOnce>`), "a:R =R | a:F =F | =F"},
		{"Precondition asks once a run", v4(`<Sequence><RunOnce><Script code="x:=1"/></RunOnce><Parallel>
			<Precondition if="x==1" else="RUNNING"><Act a="RS"/></Precondition><Script code="x=0"/></Parallel></Sequence>`), "a:R =R | a:S =S | =R"},
		{"Precondition asks again after a halt", v4(`<Sequence><RunOnce><Script code="x:=1"/></RunOnce>` +
			interrupted("SFS", `<Precondition if="x==1" _onHalted="x=0"><Act a="R"/></Precondition>`) + `</Sequence>`), "f:S a:R =R | f:F a:halt =F | f:S =F"},
		{"a loop takes one item a tick", v4(`<LoopInt queue="4;5" value="{i}"><Count v="{i}"/></LoopInt>`), "4 =R | 5 =R | =S | 4 =R"},
		{"a loop reads an entry", v4(`<Sequence><SetBlackboard output_key="q" value="x;y"/>
			<LoopString queue="{q}" value="{s}" if_empty="FAILURE"><Say v="{s}"/></LoopString></Sequence>`), "x =R | y =R | =F"},
		{"a failure ends a loop", v4(`<LoopBool queue="true;false;true" value="{b}"><ScriptCondition code="b"/></LoopBool>`), "=R | =F"},
		{"an equal value is an update", v4(`<Sequence><Script code="x:=1" _skipIf="false"/><SkipUnlessUpdated entry="{x}"><Beep/></SkipUnlessUpdated></Sequence>`),
			"beep =S | beep =S"},
		{"no write, no update", v4(`<Sequence><RunOnce><Script code="x:=1"/></RunOnce><WaitValueUpdate entry="x"><Beep/></WaitValueUpdate></Sequence>`),
			"beep =S | =R"},
		{"the game's writes are updates", v4(`<Fallback><WasEntryUpdated entry="{p}"/><ForceFailure><Spot into="{p}"/></ForceFailure></Fallback>`),
			"=F | =S | =F"},
	})
}

func TestTimedNodes(t *testing.T) {
	expectAll(t, []example{
		{"Sleep", v4(`<Sequence><Sleep msec="0"/><Beep/><Sleep msec="200"/></Sequence>`), "beep =R | =R | =S | beep =R"},
		{"Timeout", v4(`<Timeout msec="150"><Act a="R"/></Timeout>`), "a:R =R | a:R =R | a:halt =F | a:R =R"},
		{"no time is no limit", v4(`<Timeout msec="0"><Act a="RRS"/></Timeout>`), "a:R =R | a:R =R | a:S =S"},
		{"Delay", v4(`<Delay delay_msec="200"><Act a="RS"/></Delay>`), "=R | =R | a:R =R | a:S =S | =R"},
		{"a halt cancels a delay", v4(interrupted("SFS", `<Delay delay_msec="200"><Beep/></Delay>`)), "f:S =R | f:F =F | f:S =R | f:S =R | f:S beep =S"},
	})
}

func TestPreAndPostConditions(t *testing.T) {
	// traced shows, after the node, what its scripts have added to t.
	traced := func(node string) string {
		return v4(`<ReactiveSequence><Script code="t:='-'"/><ForceSuccess>` + node + `</ForceSuccess><Say v="{t}"/></ReactiveSequence>`)
	}
	const posts = ` _onSuccess="t+='s'" _onFailure="t+='f'" _onHalted="t+='h'" _post="t+='p'"`
	expectAll(t, []example{
		{"results run their scripts", traced(`<Act a="SRF"` + posts + `/>`), "a:S -sp =S | a:R =R | a:F -fp =S"},
		{"on a condition too", traced(`<Cond c="F"` + posts + `/>`), "c:F -fp =S"},
		{"failure comes first, and is a result", traced(`<Act a="S" _skipIf="true" _successIf="true" _failureIf="true"` + posts + `/>`), "-fp =S"},
		{"then success", traced(`<Act a="F" _skipIf="true" _successIf="true"` + posts + `/>`), "-sp =S"},
		{"a skip runs no script", traced(`<Act a="S" _while="false"` + posts + `/>`), "- =S"},
		{"a halt runs only its own", traced(interrupted("SF", `<Inverter _onHalted="t+='H'"><Act a="R"`+posts+`/></Inverter>`)), "f:S a:R =R | f:F a:halt -hH =S"},
		{"only _while is asked of a running node", v4(`<Sequence><Script code="n:=0"/><ReactiveSequence><Script code="n+=1"/>
			<Act a="R" _failureIf="n==2" _while="n<3" _onHalted="n=7"/><Count v="{n}"/></ReactiveSequence></Sequence>`), "a:R =R | a:R =R | a:halt 7 =S"},
		{"a composite that was skipped is halted later", traced(`<Sequence><Sequence` + posts + `>` + skipped + `</Sequence><Beep/></Sequence>`), "beep -h =S"},
	})
}

func TestVersion3(t *testing.T) {
	expectAll(t, []example{
		{"SequenceStar", v3(interrupted("SSFS", `<SequenceStar><Act a="S"/><Act b="FR"/></SequenceStar>`)),
			"f:S a:S b:F =F | f:S b:R =R | f:F b:halt =F | f:S a:S b:R =R"},
		{"repeats do not yield", v3(`<Repeat num_cycles="2"><RetryUntilSuccesful num_attempts="3"><Act a="FFS"/></RetryUntilSuccesful></Repeat>`),
			"a:F a:F a:S a:S =S"},
		{"a node of version 4 makes the file one", v3(`<Repeat num_cycles="2"><Script code="x:=1"/></Repeat>`), "=R | =S"},
		{"thresholds", v3(`<Parallel success_threshold="1" failure_threshold="2"><Act a="F"/><Act b="RS"/></Parallel>`), "a:F b:R =R | b:S =S"},
		{"the oldest threshold", v3(`<Parallel threshold="2"><Act a="F"/><Act b="RS"/><Act c="S"/></Parallel>`), "a:F b:R c:S =R | b:S =S"},
		{"a check halts on a mismatch", v3(`<Sequence><SetBlackboard output_key="x" value="1"/><Parallel success_threshold="2">
			<BlackboardCheckInt value_A="{x}" value_B="1" return_on_mismatch="SUCCESS"><Act a="R"/></BlackboardCheckInt>
			<SetBlackboard output_key="{x}" value="2"/></Parallel></Sequence>`), "a:R =R | a:halt =S"},
		{"an unset entry is a mismatch", v3(`<BlackboardCheckString value_A="{x}" value_B=""><Beep/></BlackboardCheckString>`), "=F"},
	})
}

func TestAnEndlessRepeatOfVersion3EndsItsTick(t *testing.T) {
	r := spawn(t, v3(`<Repeat num_cycles="-1"><Repeat num_cycles="900"><Beep/></Repeat></Repeat>`))
	assert.Equal(t, 1_001, strings.Count(loadtest.Step(r), "beep"))
	assert.Equal(t, "running", r.Status().String())
}

func TestNav2(t *testing.T) {
	expectAll(t, []example{
		{"a pipeline ticks earlier children again", v4(`<PipelineSequence><Cond c="SSF"/><Act a="RS"/><Act b="R"/></PipelineSequence>`),
			"c:S a:R =R | c:S a:S b:R =R | c:F b:halt =F"},
		{"and replans at a rate", v4(`<PipelineSequence><RateController hz="5"><Act a="SRS"/></RateController><Act b="RRRRRS"/></PipelineSequence>`),
			"a:S b:R =R | b:R =R | a:R b:R =R | a:S b:R =R | b:R =R | a:S b:S =S | a:S b:S =S"},
		{"recovery retries in the same tick", v4(`<RecoveryNode number_of_retries="2"><Act a="F"/><Act b="RS"/></RecoveryNode>`),
			"a:F b:R =R | b:S a:F b:S a:F =F"},
		{"a failed recovery ends it", v4(`<RecoveryNode><Act a="FS"/><Act b="F"/></RecoveryNode>`), "a:F b:F =F | a:S =S"},
		{"a round robin takes turns", v4(`<RoundRobin wrap_around="true"><Act a="S"/><Act b="F"/><Act c="RS"/></RoundRobin>`),
			"a:S =S | b:F c:R =R | c:S =S | a:S =S"},
		{"without wrapping its last child ends it", v4(`<RoundRobin><Act a="S"/><Act b="S"/></RoundRobin>`), "a:S =S | b:S =F | a:S =S"},
		{"in version 3 it wraps", v3(`<RoundRobin><Act a="SF"/><Act b="SF"/></RoundRobin>`), "a:S =S | b:S =S | a:F b:F =F"},
		{"a halt starts it afresh", v4(interrupted("SSFS", `<RoundRobin><Act a="S"/><Act b="R"/></RoundRobin>`)),
			"f:S a:S =S | f:S b:R =R | f:F b:halt =F | f:S a:S =S"},
	})
}

func TestWhatThrowsThereIsAFaultAndAFailure(t *testing.T) {
	for root, want := range map[string]string{
		`<IfThenElse name="pick">` + skipped + `<Beep/></IfThenElse>`:                                "t.xml:3:1: Main/pick: the first child was skipped",
		`<Act name="walk" a="S" _skipIf="tired"/>`:                                                   `t.xml:3:1: Main/walk: the entry "tired" has no value`,
		`<Sequence><Script code="n:=3"/><Parallel success_count="{n}"><Beep/></Parallel></Sequence>`: "the threshold 3 can never be reached with 1 children",
		`<Sleep msec="{pause}"/>`:                                                                    `the entry "pause" has no value`,
	} {
		r := spawn(t, v4(root))
		status, err := r.Tick(1)
		require.ErrorContains(t, err, want)
		assert.Equal(t, "failure", status.String())
		assert.Empty(t, r.Value().Take())
	}
}
