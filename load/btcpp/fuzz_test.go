package btcpp_test

import (
	"html"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/load"
)

// survive requires that a file is refused with places inside it, or runs.
func survive(t *testing.T, loader load.Loader[logger], xml string) {
	file, err := loader.Load(loadtest.Files("t.xml", xml), "t.xml")
	if err != nil {
		var all *load.Errors
		require.ErrorAs(t, err, &all)
		for _, e := range all.List {
			require.Equal(t, "t.xml", e.Source.File)
			require.NotContains(t, e.Message, "%!")
			require.NotContains(t, e.Message, "blackboard.With", "the tree declares its own keys")
		}
		return
	}
	if file.Main == "" {
		return
	}
	r := loadtest.Spawn(t, file)
	for range 4 {
		_, _ = r.Tick(time.Second) // a script may throw
	}
	_ = r.Stop()
}

func FuzzFile(f *testing.F) {
	for _, parent := range parents {
		f.Add(v4(`<Sequence><Script code="x:=0"/><`+parent.tag+`>`+strings.Repeat(`<Count v="{x}"/>`, parent.children)+
			`</`+strings.Fields(parent.tag)[0]+`></Sequence>`), true)
	}
	f.Add(v3(`<SubTreePlus ID="S" a="{b}" c="1.5" __autoremap="1"/>`, tree("S", `<SetBlackboard output_key="a" value="{c}"/>`)), false)
	f.Add(`<?xml version="1.0" encoding="latin1"?><!-- é -->`+v4(`<SubTree ID="S" _post='a:=&quot;'/>`, tree("S", `<Spot into="{@p}"/>`),
		`<TreeNodesModel><SubTree ID="S"><input_port name="p" default="{=}"/></SubTree></TreeNodesModel><![CDATA[<]]>`), false)
	loader := newLoader()
	f.Fuzz(func(t *testing.T, xml string, stub bool) {
		if strings.Contains(xml, "Act") || strings.Contains(xml, "Cond") {
			t.Skip("their letters would have to be R, S or F")
		}
		loader := loader
		loader.Stub = stub
		survive(t, loader, xml)
	})
}

func FuzzScript(f *testing.F) {
	for _, code := range []string{
		"a := 1; b := a + 2.5e1 * -3; a < b <= 9", "t := 'x' .. 0x1f; t += 'y'; t != '' ? (a := 1) : !a", "a := ~1 & 3 | 4 ^ 5; a /= 2",
		"q := p; q == p && ANGRY == '2' || battery_level", "@a = b := true",
	} {
		f.Add(code)
	}
	loader := newLoader()
	f.Fuzz(func(t *testing.T, code string) {
		code = html.EscapeString(code)
		survive(t, loader, v4(`<Sequence><Spot into="{p}" _post="`+code+`"/><ScriptCondition code="`+code+`"/></Sequence>`))
	})
}
