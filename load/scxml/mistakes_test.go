package scxml_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
)

func TestAllThatIsUnsupportedIsNamedAtOnce(t *testing.T) {
	assert.Equal(t, []string{
		"2:1: <script> is not supported",
		"4:1: <invoke> is not supported",
		"6:1: <foreach> is not supported",
		`7:7: the attribute "eventexpr" of <send> is not supported`,
		"8:17: <param> is not supported",
		`9:17: target="#_parent" is not supported; it can be "#_internal"`,
		`10:17: type="basichttp" is not supported; it can be "http://www.w3.org/TR/scxml/#SCXMLEventProcessor" or "scxml"`,
		"12:25: text inside <data> is not supported",
		`13:14: the attribute "src" of <data> is not supported`,
		"15:8: <donedata> is not supported",
	}, mistakes(t, chart(`<script>x = 1</script>
<state>
<invoke src="other.scxml"/>
<onentry>
<foreach array="a" item="i"/>
<send eventexpr="name"/>
<send event="e"><param name="p" expr="1"/></send>
<send event="e" target="#_parent"/>
<send event="e" type="basichttp"/>
</onentry>
<datamodel><data id="a"><![CDATA[ 1 ]]></data>
<data id="b" src="b.json"/></datamodel>
</state>
<final><donedata/></final>`)))
}

func TestMistakes(t *testing.T) {
	entry := func(content string) string { return chart("<state><onentry>\n" + content + "</onentry></state>") }
	for text, want := range map[string]string{
		`<scxml binding="late"><state/></scxml>`:    `1:8: binding="late" is not supported; it can be "early"`,
		`<scxml datamodel="xpath"><state/></scxml>`: `1:8: datamodel="xpath" is not supported`,
		`<scxml/>`:               "1:1: the chart has no states",
		`<html/>`:                "1:1: the first element is <html>",
		`<scxml><state></scxml>`: "1:15: </scxml> stands where <state> should be closed",

		chart(`<state/><stat/>`):                                                                `2:9: unknown element <stat>; did you mean "state"?`,
		chart(`<state initials="a"/>`):                                                          `2:8: <state> has no attribute "initials"; did you mean "initial"?`,
		chart(`<state><raise event="e"/></state>`):                                              "2:8: <raise> cannot be inside <state>",
		chart(`<state><g:say/></state>`):                                                        "2:8: <g:say> cannot be inside <state>",
		chart(`<state id="a"/><final id="a"/>`):                                                 `2:23: the id "a" is used already, on line 2`,
		chart(`<state id="idle"><transition target="idel"/></state>`):                           `2:30: unknown state "idel"; did you mean "idle"?`,
		chart(`<state><transition event="a*"/></state>`):                                        `2:20: in the event "a*"`,
		chart(`<state><initial/><state/></state>`):                                              "2:8: <initial> needs one <transition>, but has 0",
		chart(`<state id="a"><history><transition/></history><state/></state>`):                 `2:24: the transition of <history> needs a "target"`,
		chart(`<state id="a" initial="b"><state/></state><state id="b"/>`):                      "2:1: transition initial: its targets must be inside a",
		chart(`<state id="a"><transition target="a b"/></state><state id="b"/>`):                "2:1: transition always: \"a\" and \"b\" are not in different regions",
		chart(`<datamodel><data id="a"/><data id="a"/></datamodel><state/>`):                    `2:32: the variable "a" is declared already`,
		chart(`<datamodel><data id="a" expr="{}"/></datamodel><state/>`):                        `2:31: "{" is not supported here`,
		chart(strings.Repeat("<state>", 2000) + strings.Repeat("</state>", 2000)):               "nested more than 1000 deep",
		chart("<state>" + strings.Repeat("<transition/>", 200_001) + "</state>"):                "more than 200000 nodes",
		chart(variables + `<state><onexit><assign location="n" expr="word"/></onexit></state>`): "word is text, but a number is needed",

		entry(`<raise/>`):                                         `3:1: <raise> needs the attribute "event"`,
		entry(`<raise event="a b"/>`):                             `3:8: the event "a b" has a space in it`,
		entry(`<send event="e" delay="5"/>`):                      `3:24: "5" is not a delay`,
		entry(`<send event="e" delay="-5s"/>`):                    `3:24: "-5s" is not a delay`,
		entry(`<send event="e" delayexpr="5"/>`):                  `3:28: "5" is not a delay`,
		entry(`<send event="e" delay="1s" delayexpr="'1s'"/>`):    `3:28: <send> cannot have both`,
		entry(`<send event="e" delay="1s" target="#_internal"/>`): "3:17: an event for #_internal cannot be delayed",
		entry(`<if cond="true"><else/><else/></if>`):              "3:24: <else> cannot follow <else>",
		entry(`<assign location="a.b" expr="1"/>`):                `3:19: "a.b" is not supported as a location`,
		entry(`<assign location="arrows" expr="1"/>`):             `3:19: "arrows" belongs to the game`,
		entry(`<g:sya/>`):                                         `3:1: unknown node "sya"; did you mean "say"?`,
		entry(`<g:say v="''" loud="true"/>`):                      `3:15: "say" has no parameter "loud"`,
		entry(`<g:spot intp="x"/>`):                               `3:9: "spot" has no parameter "intp"; did you mean "into"?`,
	} {
		got := mistakes(t, text)
		require.Len(t, got, 1, want)
		assert.Contains(t, got[0], want)
	}
}

func TestFilesAsEditorsWriteThem(t *testing.T) {
	for name, text := range map[string]string{
		"no namespace": `<scxml><state id="é"/></scxml>`,
		"a prefix":     `<s:scxml xmlns:s="http://www.w3.org/2005/07/scxml"><s:state id="é"/></s:scxml>`,
		"Latin-1":      "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- \xe9 --><scxml><state id='\xe9'/></scxml>",
		"a mark":       "\ufeff<scxml><state id='&#xe9;'/></scxml>",
		"layout": `<scxml xmlns:qt="http://www.qt.io/2015/02/scxml-ext" qt:editorversion="4"><qt:editorinfo/>
			<state id="é" viz:xywh="1 2 3 4"><transition event="e" cond=""><qt:editorinfo movePoint="1;2"/></transition></state></scxml>`,
	} {
		t.Run(name, func(t *testing.T) { play(t, spawnFiles(t, loadtest.Files("c.xml", text), "c.xml"), "start: @é") })
	}
}
