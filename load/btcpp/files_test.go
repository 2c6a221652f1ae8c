package btcpp_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/wits-go/wits/bt"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/internal/testutil/loadtest"
	"github.com/wits-go/wits/internal/testutil/script"
	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp"
)

func root(content string) string { return `<root BTCPP_format="4">` + content + `</root>` }

func TestAProjectGathersItsFiles(t *testing.T) {
	fsys := loadtest.Files(
		"game.btproj", root(`<include path="a.xml"/><include path="more\b.xml"/>`),
		"a.xml", root(`<include path="more/common.xml"/>`+tree("A", `<SubTree ID="B"/>`)+tree("Greet", `<Say v="later"/>`)),
		"more/b.xml", root(`<include path="common.xml"/>`+tree("B", `<SubTree ID="Greet"/>`)),
		"more/common.xml", root(tree("Greet", `<Say v="earlier"/>`)),
	)
	loader := newLoader()
	file := mustLoad(t, loader, fsys, "game.btproj")
	assert.Empty(t, file.Main)
	assert.Equal(t, []string{"Greet", "A", "B"}, file.Behaviors)
	assert.Equal(t, []string{"game.btproj", "a.xml", "more/common.xml", "more/b.xml"}, file.Files)
	assert.Equal(t, "B", mustLoad(t, loader, fsys, "more/b.xml").Main, "a file's only tree is its main one")
	loader.Main = "A"
	assert.Equal(t, "later =S", loadtest.Step(loadtest.Spawn(t, mustLoad(t, loader, fsys, "game.btproj"))))
}

func TestAnIncludedFileHasTheVersionOfItsIncluder(t *testing.T) {
	fsys := loadtest.Files("t.xml", v4(`<SubTree ID="S"/>`, `<include path="s.xml"/>`),
		"s.xml", `<root>`+tree("S", `<Repeat num_cycles="2"><Beep/></Repeat>`)+`</root>`)
	assert.Equal(t, "beep =R", loadtest.Step(loadtest.Spawn(t, mustLoad(t, newLoader(), fsys, "t.xml"))))
	assert.Equal(t, "beep beep =S", loadtest.Step(loadtest.Spawn(t, mustLoad(t, newLoader(), fsys, "s.xml"))))
}

func TestABrainFileAndATreeUseEachOther(t *testing.T) {
	const brain = `
wits: 1
include: [t.xml]
keys: {rounds: 2}
main: top
behaviors:
  top: [Main, {Measure: rounds}]
  signal: [Beep, Beep]
`
	fsys := loadtest.Files("brain.yaml", brain, "t.xml", v4(`<Sequence><Script code="rounds += 0.5"/><SubTree ID="signal"/></Sequence>`))
	assert.Equal(t, "beep beep 2.5 =S", loadtest.Step(loadtest.Spawn(t, mustLoad(t, newLoader(), fsys, "brain.yaml"))))
}

func TestASkippedTreeRunsOnAloneAndSucceedsInsideAnother(t *testing.T) {
	file := mustLoad(t, newLoader(), loadtest.Files("t.xml", v4(skipped)), "t.xml")
	alone := loadtest.Spawn(t, file)
	var notes []string
	alone.Observe(func(n core.Note) { notes = append(notes, n.String()) })
	assert.Equal(t, "=R", loadtest.Step(alone))
	assert.Equal(t, []string{"0s started Main", "100ms checked Beep skipped", "100ms checked Main skipped", "100ms ticked running"}, notes)

	main, err := file.Behavior("Main")
	require.NoError(t, err)
	assert.Equal(t, "=S", loadtest.Step(script.Spawn(t, bt.Sequence(main))))
}

func TestTheGamesDecoratorsTakeImportedChildren(t *testing.T) {
	loader, child := newLoader(), load.Child("do")
	loader.Catalog.Define("twice", func(a *load.Args[logger]) core.Behavior[logger] {
		body := a.Child(child)
		return bt.Sequence(body, body)
	}, child)
	r := loadtest.Spawn(t, mustLoad(t, loader, loadtest.Files("t.xml", v4(`<Twice><Inverter><Act a="RF"/></Inverter></Twice>`)), "t.xml"))
	assert.Equal(t, []string{"a:R =R", "a:F a:F =S"}, []string{loadtest.Step(r), loadtest.Step(r)})
}

func TestStubsStandInForWhatIsUnknown(t *testing.T) {
	loader := newLoader()
	loader.Stub = true
	file := mustLoad(t, loader, loadtest.Files("t.xml", v4(`<Throttle hz="{rate}"><Pick><Wave hand="left"/><SubTree ID="Elsewhere"/>
		<Beep _skipIf="level != LOW"/><Safe/><Beep/></Pick></Throttle>`,
		`<include ros_pkg="arm" path="arm.xml"/><TreeNodesModel><Condition ID="Safe"/></TreeNodesModel>`)), "t.xml")
	var stubbed []string
	for _, leaf := range file.Stubbed {
		stubbed = append(stubbed, strings.TrimSpace(leaf.Type+" "+string(leaf.Role)))
	}
	assert.Equal(t, []string{"Wave", "Elsewhere", "Safe condition", "Pick composite", "Throttle decorator"}, stubbed)
	r := loadtest.Spawn(t, file)
	assert.Equal(t, "beep =F", loadtest.Step(r))
	require.NoError(t, file.Set(r, "Safe", "true"))
	require.NoError(t, file.Set(r, "level", "3"))
	assert.Equal(t, "beep =S", loadtest.Step(r))
}

func TestTheDescriptionPointsIntoTheFile(t *testing.T) {
	r := spawn(t, v4("<ReactiveFallback name='top'>\n <Cond c='F' name='calm'/>\n <SubTree ID='S' n='1' _while='true'/></ReactiveFallback>",
		tree("S", `<Timeout msec="500"><Sleep msec="900"/></Timeout>`)))
	loadtest.Step(r)
	var active []string
	for _, n := range r.Active() {
		active = append(active, fmt.Sprint(n.ID(), " ", n.Kind, " ", n.Source, " ", n.Params))
	}
	assert.Equal(t, []string{
		"Main tree t.xml:2:1 []",
		"Main/top reactive fallback t.xml:3:1 []",
		"Main/top/S subtree t.xml:5:2 [{n 1} {_while true}]",
		"Main/top/S/timeout timeout t.xml:8:1 [{msec 500}]",
		"Main/top/S/Sleep action t.xml:8:21 [{msec 900}]",
	}, active)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	plain := v4("<!-- ---- a < b ---- -->\n<Say v='Grüße\n& <mehr>' _skipIf=\"2<1 &&\n1\" _uid=\"7\" ></Say >")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + plain)
	require.NoError(t, err)
	latin, err := charmap.ISO8859_1.NewEncoder().String(`<?xml version="1.0" encoding="ISO-8859-1"?>` + plain)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"plain.xml": plain, "bom.xml": "\uFEFF" + plain, "crlf.XML": strings.ReplaceAll(plain, "\n", "\r\n"), "utf16.xml": utf16, "latin.xml": latin,
		"doctype.xml": "<!DOCTYPE root>\n" + plain + "\n<!-- end -->\n", "renamed.tree": "\n<!-- x -->" + plain,
	} {
		assert.Equal(t, "Grüße\n& <mehr> =S", loadtest.Step(loadtest.Spawn(t, mustLoad(t, newLoader(), loadtest.Files(name, text), name))), name)
	}
}

func TestReferencesInAnOldEncodingAreDecodedOnce(t *testing.T) {
	expect(t, `<?xml version="1.0" encoding="ISO-8859-1"?>`+v4("<Say v='\xe9 &#x20ac;'/>"), "é € =S")
}

func TestOtherFormatsAreLeftAlone(t *testing.T) {
	format := btcpp.Format[logger]()
	assert.False(t, format.Recognizes("chart.xml", []byte(`<?xml version="1.0"?><scxml/>`)))
	assert.False(t, format.Recognizes("brain.yaml", []byte("# <root>\nmain: a")))
}

func TestThePaletteLeadsBackToTheCatalog(t *testing.T) {
	loader := newLoader()
	speed, name := load.NewParam[float64]("top speed"), load.NewParam[string]("name")
	load.ActionWith2(loader.Catalog, "sleep", speed, name, func(l logger, _ *core.Context, speed float64, name string) core.Status {
		l.Add(fmt.Sprint(name, speed))
		return core.Success
	})
	loader.Catalog.Do("3 knocks", script.Hook("knock"))
	var palette bytes.Buffer
	require.NoError(t, btcpp.WritePalette(&palette, loader.Catalog))
	for _, want := range []string{`ID="Sleep_"`, `name="top_speed" type="double"`, `name="name_"`, `ID="N3Knocks"`, `<output_port name="into" type="vector">`} {
		assert.Contains(t, palette.String(), want)
	}
	fsys := loadtest.Files("palette.xml", palette.String(),
		"t.xml", v4(`<Sequence><Sleep_ top_speed="2" name_="z"/><N3Knocks/></Sequence>`, `<include path="palette.xml"/>`))
	assert.Equal(t, "z2 knock =S", loadtest.Step(loadtest.Spawn(t, mustLoad(t, loader, fsys, "t.xml"))))

	loader.Catalog.Do("go-to", script.Hook(""))
	assert.EqualError(t, btcpp.WritePalette(&palette, loader.Catalog), `the node "go-to" cannot be told from "go to" in XML; rename one`)
}
