package lua_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/agent/snapshot"
)

// The file alternates between a line of Lua and what Lua 5.1.5 prints for it.
func TestOutputMatchesLua51(t *testing.T) {
	data, err := os.ReadFile("testdata/lua51.txt")
	require.NoError(t, err)
	for lines := range slices.Chunk(slices.Collect(strings.Lines(string(data))), 2) {
		body, expected := strings.TrimSpace(lines[0]), strings.TrimSpace(strings.TrimPrefix(lines[1], "-->"))
		t.Run(body, func(t *testing.T) { assert.Equal(t, expected+", S", ticks(t, spawn(t, action(body), "main: act"), 1)) })
	}
}

// Lua 5.1 has no goto. The expected values are those of Lua 5.2.
func TestGotoClosesOnlyTheLocalsThatItLeaves(t *testing.T) {
	for _, c := range [][2]string{
		{`local n = 0 local function add() n = n + 1 end goto skip ::skip:: add() print(n)`, "1"},
		{`local n = 0 local function add() n = n + 1 end ::again:: add() if n < 3 then goto again end print(n)`, "3"},
		{`local n = 0 local function add() n = n + 1 end for i = 1, 4 do if i % 2 == 0 then goto continue end add() ::continue:: end print(n)`, "2"},
		{`local fs, i = {}, 1 ::again:: local x = i fs[i] = function() return x end i = i + 1 if i < 3 then goto again end print(fs[1](), fs[2]())`, "1 2"},
		{`local f do local x = 7 f = function() return x end goto out end ::out:: print(1, 2, f())`, "1 2 7"},
		{`local n = 0 print(n) ::again:: if false then print("never") end n = n + 1 if n < 3 then goto again end print(n)`, "0, 3"},
		{`local n, a = 0 ::again:: local b print(b) b, n = 1, n + 1 if n < 2 then goto again end`, "nil, nil"},
	} {
		t.Run(c[0], func(t *testing.T) { assert.Equal(t, c[1]+", S", ticks(t, spawn(t, action(c[0]), "main: act"), 1)) })
	}
}

func TestTablesKeepTheirIdentityAcrossCallsAndSnapshots(t *testing.T) {
	for _, name := range []string{"state", "memory"} {
		script := action(`local kept = ` + name + `
			if not kept.foes then
				kept.foes = {{health = 3}, {health = 5, owner = kept}}
				kept.target, kept.seen = kept.foes[2], {[kept.foes[2]] = "seen"}
			end
			kept.target.health = kept.target.health - 1
			print(kept.foes[2].health, kept.seen[kept.target], kept.target.owner == kept)
			return RUNNING`)
		original, restored := spawn(t, script, "main: act"), spawn(t, script, "main: act")
		assert.Equal(t, "4 seen true, R, 3 seen true, R", ticks(t, original, 2))
		saved, err := snapshot.Save(original)
		require.NoError(t, err)
		_, err = snapshot.Restore(restored, saved)
		require.NoError(t, err)
		assert.Equal(t, "2 seen true, R", ticks(t, restored, 1))
	}
}

func TestASharedTableKeepsItsIdentityInState(t *testing.T) {
	script := func(topLevel string) string {
		return topLevel + "\n" + action(`state.weapon = state.weapon or weapons.sword
			print(state.weapon == weapons.sword, state.weapon == weapons.axe, state.weapon.damage)
			return RUNNING`)
	}
	for _, scope := range []string{"", "local "} {
		a := spawn(t, script(scope+"weapons = {axe = {damage = 1}, sword = {damage = 1}}"), "main: act")
		assert.Equal(t, "true false 1, R, true false 1, R", ticks(t, a, 2))
		for _, edit := range [][2]string{
			{"weapons = {sword = {damage = 2}, bow = {}, axe = {damage = 1}}", "true false 2, R"},
			{"weapons = {axe = {damage = 1}}", "false false 2, R"}, // The stored copy remains.
		} {
			brain, err := compile(script(scope+edit[0]), "main: act")
			require.NoError(t, err)
			a, _, err = a.Reload(brain)
			require.NoError(t, err)
			assert.Equal(t, edit[1], ticks(t, a, 1))
		}
	}
}

const storedScript = `local weapons = {sword = {}}
	modes = {{}, {}}
	function action.act()
		if not state.weapon then
			state.weapon, state.mode, memory.foes = weapons.sword, modes[2], {{}, {}}
			memory.target = memory.foes[2]
			return RUNNING
		end
		print(state.weapon == weapons.sword, state.mode == modes[2], memory.target == memory.foes[2])
	end`

// The file is what users stored, and must never be edited. It is an agent after one tick.
func TestStoredTableReferencesAreRestored(t *testing.T) {
	data, err := os.ReadFile("testdata/snapshots/1/references.cbor")
	require.NoError(t, err)
	a := spawn(t, storedScript, "main: act")
	_, err = snapshot.Restore(a, data)
	require.NoError(t, err)
	assert.Equal(t, "true true true, S", ticks(t, a, 1))
}

func TestAnIteratorFromTheTopLevelCannotBeAdvancedByAgents(t *testing.T) {
	_, err := spawn(t, `local words = ("a b"):gmatch("%a") `+action("words()"), "main: act").Tick(0)
	require.ErrorContains(t, err, "all agents share this iterator")
}
