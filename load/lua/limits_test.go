package lua_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/lua"
)

func TestMistakesAreFoundAtLoad(t *testing.T) {
	for script, want := range map[string]string{
		"x = = 1":                                        `s.lua:1:5: syntax error near "="`,
		"function action.act()\n  sit()\n":               `s.lua:2:3: syntax error at the end of the script`,
		action("  print(helth)"):                         `s.lua:2:9: unknown name "helth"; did you mean "health"?`,
		action("print(is_hrut)"):                         `did you mean "is_hurt"?`,
		action("return SUCCSES"):                         `did you mean "SUCCESS"?`,
		action("wakl()"):                                 `did you mean "walk"?`,
		action("total = 1"):                              `s.lua:2:1: unknown name "total"; make it "local"`,
		action("health = 1"):                             "health is not a blackboard key",
		action("k = 1"):                                  "k is not a blackboard key",
		action("return is_hurt()"):                       "is_hurt is a value, so write it without ( )",
		action("state = {}"):                             "state cannot be replaced",
		action("local x = 1e+"):                          "s.lua:2:1: malformed number",
		action("break"):                                  "s.lua:2:1: no loop to break",
		"total = 0\n" + action("total = total + 1"):      "s.lua:3:1: all agents share total",
		"local n = 0\n" + action("n = n + 1"):            "s.lua:3:1: all agents share n",
		action("print = nil"):                            "all agents share print",
		"local n\n" + action("(function() n = 1 end)()"): "all agents share n",
		"local function counter() local n = 0 return function() n = n + 1 end end\naction.act = counter()": "s.lua:1:",
		"local x = health":        "s.lua:1:1: health is not defined yet",
		"local x = math.random()": "math.random needs an agent",
		"memory = {}":             "each agent has a memory of its own",
		"\nwhile true do end":     "s.lua:2:1: cut off after 100000 steps",
		"action.act = {tick = function() end, sotp = print}": `did you mean "stop"?`,
		"action.act = 3":             `the action "act" needs a function`,
		"score = 3":                  "score is the table for the script's scores",
		"function action.walk() end": `s.lua:1:1: the game or a script has "walk" already`,
		"function condition.act() return sit() end":                          "only actions and goals can act",
		"function condition.act() return state.x end":                        "has no state",
		"function condition.act() return act end":                            "call it as condition.act()",
		"local s = '" + strings.Repeat("x", lua.MaxString+1) + "'":           "a string cannot be longer",
		"local t = " + strings.Repeat("{", 5000) + strings.Repeat("}", 5000): "nested more than 1000 deep",
		strings.Repeat(" ", lua.MaxBytes+1):                                  "larger than 128 KiB",
	} {
		_, err := compile(script, "main: act")
		require.ErrorAs(t, err, new(*load.Errors), "%.80s", script)
		assert.Contains(t, err.Error(), want)
	}
}

func TestNothingLeadsOutOfAScript(t *testing.T) {
	for name := range strings.FieldsSeq("os io require dofile loadfile load loadstring module package debug coroutine _G getfenv setfenv " +
		"getmetatable setmetatable rawset collectgarbage pcall") {
		for _, script := range []string{"local x = " + name, action("print(" + name + ")")} {
			_, err := compile(script, "main: act")
			require.ErrorContains(t, err, "scripts have no "+name)
		}
	}
	for _, name := range []string{"channel", "newproxy", "_printregs"} {
		_, err := compile(action("print("+name+")"), "main: act")
		require.ErrorContains(t, err, "unknown name")
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	const (
		endless = "cut off after 100000 steps"
		shared  = "all agents share this table"
		long    = "a string cannot be longer than 10000 bytes"
	)
	for body, want := range map[string]string{
		"while true do end":                                                                  endless,
		"::again:: goto again":                                                               endless,
		"local function f() return f() end f()":                                              endless,
		"local function f() f() end f()":                                                     "stack overflow",
		"while true do sit() end":                                                            endless,
		"local t = {} for i = 1, 1e9 do t[i] = {} end":                                       endless,
		"local t = {} for i = 1, 1e9 do t[i * 5000] = 1 end":                                 endless,
		"local t = {} for i = 1, 1e9 do table.insert(t, 1, i) end":                           endless,
		"local t = {} while true do t[#t + 1] = ('x'):rep(9999) end":                         endless,
		"local function f(...) while true do local t = {...} end end f(unpack({}, 1, 2000))": endless,
		"unpack({}, 1, 1e9)":                                                                 endless,
		"unpack({}, 1, 9e4)":                                                                 "registry overflow",
		"local t = {} t[60000000] = 1":                                                       "use tostring",
		"local t = {[60000000] = 1}":                                                         "use tostring",
		"table.insert({}, 60000000, 1)":                                                      "use tostring",
		"string.rep('x', 1e12)":                                                              long,
		"local s = 'x' while true do s = s .. s end":                                         long,
		"table.concat({1, 2, 3}, ('x'):rep(9000))":                                           long,
		"local s = ('x'):rep(9000) string.format('%s%s', s, s)":                              long,
		"string.format('%999999999d', 1)":                                                    "invalid conversion",
		"string.format('%p', {})":                                                            "invalid conversion",
		"('a'):rep(99):find('a*a*a*a*a*b')":                                                  endless,
		"('a'):rep(9999):find('[' .. ('b'):rep(9000) .. ']')":                                endless,
		"table.insert({}, -1e9, 1)":                                                          endless,
		"('a'):rep(200):gsub('a', ('b'):rep(200))":                                           long,
		"('a'):find('[a')":                                                                   "malformed pattern",
		"('a'):match('(a')":                                                                  "is not closed",
		"string.format('%d', 1 / 0)":                                                         "inf does not fit in a 64-bit integer",
		"local x = '0b11' + 0":                                                               `expected a number, got "0b11"`,
		"local x = -'1_0'":                                                                   `expected a number, got "1_0"`,
		"('aaa'):dump()":                                                                     "there is no string.dump",
		"math.flor(1)":                                                                       `there is no math.flor; did you mean "floor"?`,
		"math.randomseed(1)":                                                                 "there is no math.randomseed",
		"config.speed = 2":                                                                   shared,
		"config.list[1] = 2":                                                                 shared,
		"table.insert(config.list, 2)":                                                       shared,
		"table.remove(config.list)":                                                          shared,
		"table.sort(config.list)":                                                            shared,
		"function config.f() end":                                                            shared,
		"function config:f() end":                                                            shared,
		"math.pi = 3":                                                                        shared,
		"action.other = 1":                                                                   shared,
		"local x = nil + 1":                                                                  "cannot perform add operation",
		"print('a' .. count)":                                                                "a string or a number is needed here, not nil",
		"error('100%')":                                                                      "100%",
		"count = 1.5":                                                                        `count must be of the type "integer", and 1.5 is not`,
		"rest = 0/0":                                                                         `rest must be of the type "duration"`,
		"distance_to(256)":                                                                   `the foe of distance_to must be of the type "Foe", and 256 is not`,
		"open('gate')":                                                                       `the door of open must be of the type "Door", and "gate" is not`,
		"walk(1, 2)":                                                                         "walk takes 1 arguments, not 2",
	} {
		a := spawn(t, "local config = {list = {1}} "+action(body), "main: act")
		_, err := a.Tick(time.Second)
		require.ErrorContains(t, err, "act: s.lua:2: ", body)
		assert.ErrorContains(t, err, want, body)
	}
}

func TestFaultsInWhatAFunctionLeavesNameTheFunction(t *testing.T) {
	for script, want := range map[string]string{
		action("return 3"): `the action "act" returned 3, not RUNNING`,
		action("for i = 1, 40 do memory.list = {memory.list} end"):         "nested more than 32 deep",
		action("state.f = print"):                                          "state can keep numbers, strings, booleans and tables, but not a function",
		action("memory.door = door"):                                       "belongs in a blackboard key",
		action("local t = {} for i = 1, 5001 do t[i] = i end state.t = t"): "state has more than 10000 keys and values",
		"function condition.act() return FAILURE end":                      `the condition "act" returned "failure", not true or false`,
	} {
		_, err := spawn(t, script, "main: act").Tick(0)
		require.ErrorContains(t, err, "s.lua:1: ")
		require.ErrorContains(t, err, want)
	}
	_, err := spawn(t, "function score.urge() end", "main: {if: urge > 0}").Tick(0)
	assert.ErrorContains(t, err, `the score "urge" returned nil, not a number`)
}

func TestALoopIsCutOffAtTheSamePointEachTime(t *testing.T) {
	rounds := func(body string) int {
		a := spawn(t, action(body)+"\nfunction action.busy() for i = 1, 20000 do end print() end", "main: act, tree: busy")
		_, err := a.Tick(0)
		require.ErrorContains(t, err, "cut off")
		return len(a.Value().log)
	}
	first := rounds("while true do print() end")
	assert.Greater(t, first, 10_000)
	assert.Equal(t, first, rounds("while true do print() end"))
	assert.Equal(t, 4, rounds("while true do tree() end"), "the scripts that a script calls spend its steps")
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{gambler, action("local t = {...} t[#t + 1] = 2 ^ 3 .. 'x' return walk(k)"), "goal.act = {tick = function() goto x ::x:: end}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		brain, err := compile(strings.ReplaceAll(script, "crash", "sit"), "main: act")
		if err != nil {
			require.ErrorAs(t, err, new(*load.Errors))
			return
		}
		play := func() (story []string) {
			a := brain.Spawn(newGuard())
			a.Seed(1)
			for range 3 {
				status, err := a.Tick(time.Second)
				story = append(story, fmt.Sprint(status, err != nil, a.Value().log))
			}
			return story
		}
		first := play()
		require.Equal(t, first, play())
	})
}
