package scxml_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/core"
)

func TestExitAndEntryOrder(t *testing.T) {
	playAll(t, []example{
		{"exits, content, entries", `
			<state id="a" traced><state id="a1" traced><transition event="go" target="b2">[go]</transition></state></state>
			<state id="b" traced><state id="b1" traced/><state id="b2" traced/></state>`,
			"start: +a +a1 @a1 | go: -a1 -a go +b +b2 @b2"},
		{"regions leave backwards", `
			<parallel id="p" traced><transition event="go" target="z"/>
				<state id="l" traced><state id="l1" traced/></state><state id="r" traced><state id="r1" traced/></state>
			</parallel><state id="z" traced><transition event="go" target="r1 l1"/></state>`,
			"start: +p +l +l1 +r +r1 @l1,r1 | go: -r1 -r -l1 -l -p +z @z | go: -z +p +l +l1 +r +r1 @l1,r1"},
		{"regions move in one step", `<parallel id="p">
			<state><state id="a" traced><transition event="go" target="b">[1]</transition></state><state id="b" traced/></state>
			<state><state id="c" traced><transition event="go" target="d">[2]</transition></state><state id="d" traced/></state></parallel>`,
			"start: +a +c @a,c | go: -c -a 1 2 +b +d @b,d"},
		{"a region that targets itself leaves the parallel", `
			<parallel id="p" traced><state id="a" traced><transition event="go" target="a"/></state><state id="b" traced/></parallel>`,
			"start: +p +a +b @a,b | go: -b -a -p +p +a +b @a,b"},
		{"internal, external and targetless", `<state id="s" traced>
			<transition event="in" type="internal" target="b"/><transition event="out" target="a"/>
			<transition event="self" type="internal" target="s"/><transition event="stay">[stays]</transition>
			<state id="a" traced/><state id="b" traced/></state>`,
			"start: +s +a @a | in: -a +b @b | stay: stays @b | out: -b -s +s +a @a | self: -a -s +s +a @a"},
		{"initial content follows onentry", `<state id="s" traced><onentry>[again]</onentry>
			<initial><transition target="c">[initial]</transition></initial><transition event="go" target="a"/>
			<state id="a" traced/><state id="b" traced><state id="x"/><state id="c" traced/></state></state>`,
			"start: +s again initial +b +c @c | go: -c -b -s +s again +a @a"},
		{"In holds from onentry to onexit", `<state id="a"><onentry><g:judge v="In('a')"/><g:judge v="In('b')"/></onentry>
			<onexit><g:judge v="In('a')"/><g:judge v="In('b')"/></onexit><state id="b"/>
			<transition event="go" target="c"><g:judge v="In('a')"/></transition></state><state id="c"/>`,
			"start: true false @b | go: true false false @c"},
		{"a chart leaves its final state", `<state id="a"><transition event="go" target="z"/></state><final id="z" traced/>`,
			"start: @a | go: +z @z | go: @z | 1s: -z @z | 1s: @z"},
		{"states without ids or regions", `<state><parallel/></state>`, "start: @parallel 2"},
	})
}

func TestHistory(t *testing.T) {
	work := func(history string) string {
		return `<state id="off"><transition event="on" target="h"/></state>
			<state id="s" traced>` + history + `<transition event="off" target="off"/>
				<state id="a" traced><transition event="h" target="h"/></state>
				<state id="b" traced><state id="b1" traced><transition event="next" target="b2"/></state><state id="b2" traced/></state>
			</state>`
	}
	const begin = "on: +s default +b +b1 @b1 | next: -b1 +b2 @b2 | off: -b2 -b -s @off | "
	playAll(t, []example{
		{"shallow", work(`<history id="h"><transition target="b">[default]</transition></history>`), begin + "on: +s +b +b1 @b1"},
		{"deep", work(`<history id="h" type="deep"><transition target="b">[default]</transition></history>`), begin + "on: +s +b +b2 @b2"},
		{"no default", work(`<history id="h"/>`), "on: +s +a @a"},
		{"default content needs its state to be entered", `<state id="s"><history id="h"><transition target="b">[default]</transition></history>
			<state id="a" traced><transition event="h" target="h"/></state><state id="b" traced/></state>`,
			"start: +a @a | h: -a +b @b"},
		{"as the initial state", `<state id="s"><initial><transition target="h">[initial]</transition></initial>
			<history id="h"><transition target="a">[default]</transition></history><transition event="again" target="s"/>
			<state id="a"><transition event="next" target="b"/></state><state id="b"/></state>`,
			"start: initial default @a | next: @b | again: initial @b"},
		{"of a parallel", `<state id="off"><transition event="on" target="h"/></state>
			<parallel id="p"><history id="h" type="deep"><transition target="b"/></history><transition event="off" target="off"/>
			<state><state id="a"/><state id="b"/></state><state><state id="c"><transition event="next" target="d"/></state><state id="d"/></state></parallel>`,
			"on: @b,c | next: @b,d | off: @off | on: @b,d"},
	})
}

func TestEvents(t *testing.T) {
	playAll(t, []example{
		{"descriptors", `<state id="s"><transition event="a.b x.*">[1]</transition><transition event="a.">[2]</transition>
			<transition event="*">[3]</transition></state>`,
			"a.b: 1 @s | a.b.c: 1 @s | x: 1 @s | a.bc: 2 @s | a: 2 @s | ab: 3 @s"},
		{"eventless, then raised, then sent", `
			<state id="a"><onentry><send event="sent"/><raise event="one"/><send event="two" target="#_internal"/></onentry>
				<transition target="b">[eventless]</transition><transition event="*">[early]</transition></state>
			<state id="b"><transition event="one">[one]<raise event="three"/></transition><transition event="two">[two]</transition>
				<transition event="three">[three]</transition><transition event="sent">[sent]</transition></state>`,
			"start: eventless one two three @b | 0s: @b | 1ms: sent @b"},
		{"raised comes before sent at the same time", `<state id="s">
			<onentry><send event="a" delay="1s"/><send event="b" delay="1s"/></onentry>
			<transition event="a">[a]<raise event="r"/></transition><transition event="b">[b]</transition><transition event="r">[r]</transition></state>`,
			"1s: a r b @s"},
		{"done events go from the inside out", `<parallel id="p">
			<transition event="done.state.l">[l]</transition><transition event="done.state.r">[r]</transition>
			<transition event="done.state.q">[q]</transition><transition event="done.state.p" target="z">[p]</transition>
			<state id="l"><final id="l9"/></state>
			<parallel id="q"><state id="r"><state id="r1"><transition event="go" target="r9"/></state><final id="r9"/></state></parallel>
			</parallel><state id="z"/>`,
			"start: l @l9,r1 | go: r q p @z"},
		{"branches", `<datamodel><data id="n" expr="0"/></datamodel><state id="s"><transition event="go">
			<if cond="n == 0">[zero]<elseif cond="n == 1"/><elseif cond="n &lt; 3"/>[two]<if cond="false">[never]</if>[!]<else/>[many]</if>
			<assign location="n" expr="n + 1"/></transition></state>`,
			"go: zero @s | go: @s | go: two ! @s | go: many @s"},
		{"the chart's own transitions come last", `<transition event="*" target="b">[any]</transition>
			<state id="a"><transition event="mine"/></state><state id="b" traced/>`, "mine: @a | x: any +b @b | x: -b any +b @b"},
		{"an action gets one tick", `<state id="s"><onentry><g:WalkOn/></onentry></state>`, "start: walk:start walk:R walk:aborted @s"},
	})
}

func TestDelayedSends(t *testing.T) {
	hears := func(entry string) string {
		return `<datamodel><data id="pause" expr="'1.5s'"/><data id="n" expr="250"/></datamodel>
			<state id="top"><transition event="a">[a]</transition><transition event="b">[b]</transition><transition event="c">[c]</transition>
			<transition event="cancel"><cancel sendid="x"/><cancel sendid="nothing"/></transition>
			<transition event="later"><send event="b" delay="1s"/></transition>
			<state id="s"><onentry>` + entry + `</onentry><transition event="leave" target="t"/><transition event="again" target="s"/></state>
			<state id="t"/></state>`
	}
	playAll(t, []example{
		{"outlive their state", hears(`<send event="a" delay="1s"/>`), "leave: @t | 999ms: @t | 1ms: a @t | 5s: @t"},
		{"arrive in due order", hears(`<send event="c" delay="3s"/><send event="a" delay="1s"/><send event="b" delay="2s"/><send event="c" delay="1s"/>`),
			"1s: a c @s | 999ms: @s | 1ms: b @s | 1s: c @s"},
		{"can be on their way twice", hears(`<send event="a" delay="1s"/>`), "400ms: @s | again: @s | 600ms: a @s | 399ms: @s | 1ms: a @s"},
		{"are put among earlier ones", hears(`<send event="a" delay="2s"/>`), "500ms: @s | later: @s | 1s: b @s | 499ms: @s | 1ms: a @s"},
		{"are cancelled by id", hears(`<send id="x" event="a" delay="1s"/><send event="b" delay="2s"/><send id="x" event="a" delay="3s"/><send event="c" delay="4s"/>`),
			"500ms: @s | cancel: @s | 1499ms: @s | 1ms: b @s | 1999ms: @s | 1ms: c @s"},
		{"take expressions", hears(`<send event="a" delayexpr="pause"/><send event="b" delayexpr="n * 2 + 'ms'"/>`), "500ms: b @s | 999ms: @s | 1ms: a @s"},
		{"do not drift", `<state id="s"><onentry><send event="now"/></onentry>
			<transition event="now"><send event="beat" delay="1s"/></transition><transition event="beat" target="s">[beat]</transition></state>`,
			"1s: beat @s | 3s: beat beat beat @s | 999ms: @s | 1ms: beat @s"},
	})
}

func TestAChartEndsWithItsFinalState(t *testing.T) {
	for id, want := range map[string]core.Status{"done": core.Success, "Failed": core.Failure} {
		status, err := spawn(t, `<state><onentry><raise event="e"/></onentry><transition event="e" target="`+id+`"/></state><final id="`+id+`"/>`).Tick(0)
		require.NoError(t, err)
		assert.Equal(t, want, status)
	}
}

func TestEndlessChartsAreFaults(t *testing.T) {
	for content, want := range map[string]error{
		`<transition target="s"/>`: core.ErrCycle,
		`<onentry><raise event="e"/></onentry><transition event="e" target="s"/>`:                   core.ErrCycle,
		`<onentry><raise event="e"/><raise event="e"/></onentry><transition event="e" target="s"/>`: core.ErrCycle,
		`<onentry><send event="e"/></onentry><transition event="e" target="s"/>`:                    core.ErrCycle,
		`<onentry><send event="e"/><send event="x" delay="1h"/><send event="x" delay="1h"/></onentry>
		 <transition event="e" target="s"/>`: core.ErrMailboxFull,
	} {
		_, err := spawn(t, `<state id="s">`+content+`</state>`).Tick(time.Second)
		assert.ErrorIs(t, err, want, content)
	}
}

func TestABadDelayAtRunTimeIsAFault(t *testing.T) {
	r := spawn(t, `<datamodel><data id="d" expr="'soon'"/></datamodel><state><onentry><send event="e" delayexpr="d"/></onentry></state>`)
	assert.ErrorContains(t, r.Start(), "d is not a delay")
}
