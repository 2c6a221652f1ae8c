package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wits-go/wits/load"
	"github.com/wits-go/wits/load/btcpp"
)

// reactXML is reactTree as a file of BehaviorTree.CPP, with any number of branches.
func reactXML(branches int) string {
	var xml strings.Builder
	for k := range branches {
		k %= 8
		fmt.Fprintf(&xml, "<ReactiveSequence><cond%d/><cond%d/><act%d/></ReactiveSequence>\n", 2*k, 2*k+1, 16+k)
	}
	return `<root BTCPP_format="4"><BehaviorTree ID="Main"><ReactiveFallback>` + xml.String() + `</ReactiveFallback></BehaviorTree></root>`
}

func xmlLoader() load.Loader[*NPC] {
	return load.Loader[*NPC]{Catalog: fileCatalog(), Formats: []load.Format[*NPC]{btcpp.Format[*NPC]()}}
}

func BenchmarkBTReactFromXML(b *testing.B) {
	lastBranch := func(n *NPC) {
		for k := range 7 {
			n.Values[2*k+1] = 0
		}
	}
	file, err := xmlLoader().Load(oneFile("react.xml", reactXML(8)), "react.xml")
	require.NoError(b, err)
	tree, err := file.Behavior("Main")
	require.NoError(b, err)
	b.Run("wits", func(b *testing.B) { tickWits(b, tree, populate(lastBranch), 17) })
	b.Run("by-hand", func(b *testing.B) { tickByHand(b, reactByHand, populate(lastBranch), 17) })
}

func BenchmarkLoadXML(b *testing.B) {
	for _, nodes := range []int{10_000, 100_000} {
		loader, fsys := xmlLoader(), oneFile("large.xml", reactXML(nodes/4))
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := loader.Load(fsys, "large.xml")
				require.NoError(b, err)
			}
		})
	}
}
