package behavior3_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
)

func TestNodes(t *testing.T) {
	for outline, steps := range map[string]string{
		"Sequence ( a=S b=RRS )":                            "a:S b:R =R | a:S b:R =R | a:S b:S =S",
		"Sequence ( c?SF b=R )":                             "c:S b:R =R | c:F b:halt =F",
		"Priority ( a=FRF b=R )":                            "a:F b:R =R | a:R b:halt =R | a:F b:R =R",
		"MemSequence ( a=S c?S b=RF )":                      "a:S c:S b:R =R | b:F =F | a:S c:S b:F =F",
		"MemPriority ( a=F b=RS )":                          "a:F b:R =R | b:S =S",
		"Sequence ( c?SFS MemSequence ( a=S b=R ) )":        "c:S a:S b:R =R | c:F b:halt =F | c:S a:S b:R =R",
		"Sequence ( Sequence MemSequence Priority )":        "=F",
		"Inverter ( a=RSF )":                                "a:R =R | a:S =F | a:F =S",
		"Sequence ( Succeeder Inverter ( Failer ) Runner )": "=R | =R",
		"Priority ( c?FS Swing )":                           "c:F swing:start swing:R =R | swing:R =R | swing:S swing:success =S | c:S =S",

		`Repeater{"maxLoop":3} ( a=SFRF )`:            "a:S a:F a:R =R | a:F =F | a:F a:F a:F =F",
		`Repeater{"maxLoop":0} ( a=SFR )`:             "a:S a:F a:R =R",
		`RepeatUntilFailure{"maxLoop":-1} ( a=SRSF )`: "a:S a:R =R | a:S a:F =F",
		`RepeatUntilFailure{"maxLoop":"2"} ( a=S )`:   "a:S a:S =S",
		"RepeatUntilSuccess ( c?FFS )":                "c:F c:F c:S =S",
		`RepeatUntilSuccess{"maxLoop":2} ( a=F )`:     "a:F a:F =F",
		`Limiter{"maxLoop":2} ( a=RFS )`:              "a:R =R | a:F =F | a:S =S | =F | =F",

		"Wait":                       "=R | =S | =R",
		`Wait{"milliseconds":200}`:   "=R | =R | =R | =S",
		`Wait{"milliseconds":199.5}`: "=R | =R | =S",
		`Sequence ( a=S Wait{"milliseconds":150} )`: "a:S =R | a:S =R | a:S =S",
		`Sequence ( Wait a=R )`:                     "=R | a:R =R | a:halt =R",
		`MaxTime{"maxTime":100} ( a=R )`:            "a:R =R | a:R =R | a:R a:halt =F | a:R =R",
		`MaxTime{"maxTime":100} ( a=RS )`:           "a:R =R | a:S =S",
		`MaxTime{"maxTime":99} ( a=RS )`:            "a:R =R | a:S =F | a:S =S",

		"Priority ( Inverter ( Repeater ( Error ) ) a=S )":                        "=F",
		"Priority ( Inverter a=S )":                                               "=F",
		"Priority ( Sequence ( c?SF Error ) a=S )":                                "c:S =F | c:F a:S =S",
		`Priority ( MaxTime{"maxTime":1} ( MemSequence ( Wait Error ) ) a=S )`:    "=R | a:S =S",
		"Sequence ( Forgive ( Error ) Priority ( Forgive ( Error ) Error ) a=S )": "a:S =S",
	} {
		t.Run(outline, func(t *testing.T) {
			for _, observer := range []core.Observer{nil, func(core.Note) {}} {
				r := spawn(t, outline)
				r.Observe(observer)
				expect(t, r, steps)
			}
		})
	}
}

func TestEndlessRepeatersShareOneBoundInEachTick(t *testing.T) {
	r := spawn(t, `Repeater ( Repeater{"maxLoop":600} ( a=S ) )`)
	for range 2 {
		assert.Len(t, strings.Fields(r.Step()), 1001)
		assert.Equal(t, core.Running, r.Status())
	}
}

func TestPropertiesAreTheParametersOfCustomNodes(t *testing.T) {
	expect(t, spawn(t, `Sequence ( Say{"the_value":"arrows"} Say{"theValue":12} Count{"TheValue":"arrows+1"} Judge{"theValue":"true"}
		Time{"theValue":1500} Time{"theValue":"2m"} GoTo{"theValue":[1,2]}
		Priority ( Count{"theValue":"seen"} Spot{"into":"seen"} ) Count{"theValue":"seen"} )`),
		"arrows 12 4 true 1.5s 2m0s "+fmt.Sprint(blackboard.Vec{X: 1, Y: 2})+" 7 =S")
}

func TestTheGameCanReplaceABuiltInNodeByItsExactName(t *testing.T) {
	for name, steps := range map[string]string{"Runner": "mine =S", "runner": "=R"} {
		loader := newLoader()
		loader.Catalog.Do(name, func(l logger, _ *core.Context) { l.Add("mine") })
		file, err := loader.Load(files("t.b3", tree("Main", "Runner")), "t.b3")
		if assert.NoError(t, err) {
			expect(t, loadtest.Spawn(t, file), steps)
		}
	}
}
