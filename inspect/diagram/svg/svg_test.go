package svg_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-graphviz"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/inspect/diagram"
	"github.com/wits-go/wits/inspect/diagram/svg"
	"github.com/wits-go/wits/inspect/internal/outline"
	"github.com/wits-go/wits/inspect/internal/sample"
	"github.com/wits-go/wits/internal/testutil/randombrain"
	"github.com/wits-go/wits/internal/testutil/script"
)

// textOf returns the text of an XML document, and fails if it is not well formed.
func textOf(t require.TestingT, document []byte) (text string) {
	for decoder := xml.NewDecoder(bytes.NewReader(document)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text
		}
		require.NoError(t, err)
		if data, ok := token.(xml.CharData); ok {
			text += string(data)
		}
	}
}

type box struct{ x, y, width, height float64 }

func (b box) holds(c box) bool {
	return b.x <= c.x && b.y <= c.y && b.x+b.width >= c.x+c.width && b.y+b.height >= c.y+c.height
}

func (b box) meets(c box) bool {
	return b.x < c.x+c.width && c.x < b.x+b.width && b.y < c.y+c.height && c.y < b.y+b.height
}

// boxes returns the page at 0, and each node's box at its index.
func boxes(t require.TestingT, picture []byte) map[int]box {
	type size struct {
		Width  float64 `xml:"width,attr"`
		Height float64 `xml:"height,attr"`
	}
	var page struct {
		size
		Groups []struct {
			Node      int    `xml:"data-node,attr"`
			Transform string `xml:"transform,attr"`
			Rect      *size  `xml:"rect"`
		} `xml:"g"`
	}
	require.NoError(t, xml.Unmarshal(picture, &page))
	all := map[int]box{0: {0, 0, page.Width, page.Height}}
	for _, g := range page.Groups {
		if g.Rect != nil {
			b := box{width: g.Rect.Width, height: g.Rect.Height}
			_, err := fmt.Sscanf(g.Transform, "translate(%g %g)", &b.x, &b.y)
			require.NoError(t, err)
			all[g.Node] = b
		}
	}
	return all
}

func TestBoxesNestAsStatesDoAndNeverOverlap(t *testing.T) {
	script.Check(t, 40, func(t *rapid.T) {
		root := agent.MustCompile(randombrain.Draw(t, 3)).Graph()
		picture, err := svg.Render(root)
		require.NoError(t, err)
		all := boxes(t, picture)
		var check func(n *core.Node, frames map[int]bool)
		check = func(n *core.Node, frames map[int]bool) {
			require.Contains(t, all, n.Index)
			for index, other := range all {
				if frames[index] {
					require.True(t, other.holds(all[n.Index]), n.ID())
				} else if index < n.Index {
					require.False(t, other.meets(all[n.Index]), n.ID())
				}
			}
			frames[n.Index] = outline.IsFrame(n)
			for _, child := range outline.Children(n) {
				check(child, frames)
			}
			delete(frames, n.Index)
		}
		check(root, map[int]bool{0: true})

		graph, err := graphviz.ParseBytes([]byte(diagram.DOT(root)))
		require.NoError(t, err)
		require.NoError(t, graph.Close())
	})
}

func TestNamesStayText(t *testing.T) {
	root, name := agent.MustCompile(sample.Marked()).Graph(), outline.Printable(sample.Markup)
	picture, err := svg.Render(root)
	require.NoError(t, err)
	assert.Equal(t, 4, strings.Count(textOf(t, picture), name))

	engine, err := graphviz.New(t.Context())
	require.NoError(t, err)
	graph, err := graphviz.ParseBytes([]byte(diagram.DOT(root)))
	require.NoError(t, err)
	var drawn bytes.Buffer
	require.NoError(t, engine.Render(t.Context(), graph, graphviz.SVG, &drawn))
	assert.Equal(t, 4, strings.Count(textOf(t, drawn.Bytes()), name))
}

// web returns a machine in which each state leads to several others.
func web(size, exits int) *core.Node {
	states := make([]fsm.Def[*Lamp], size)
	for i := range states {
		states[i] = fsm.State[*Lamp](strconv.Itoa(i))
		for j := range exits {
			states[i] = states[i].On(core.NewEvent(fmt.Sprint("exit ", j)), strconv.Itoa((i+1+j*j*7)%size))
		}
	}
	return agent.MustCompile(fsm.New(states...)).Graph()
}

func TestAHugeMachineListsItsTransitions(t *testing.T) {
	picture, err := svg.Render(web(1000, 3))
	require.NoError(t, err)
	assert.Len(t, boxes(t, picture), 1002)
	assert.Contains(t, textOf(t, picture), "exit 0 → 999")
}

func TestGoroutinesCanDrawAtOnce(t *testing.T) {
	root := web(6, 2)
	want, err := svg.Render(root)
	require.NoError(t, err)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			got, _ := svg.Render(root)
			assert.Equal(t, string(want), string(got))
		})
	}
	all.Wait()
}

func BenchmarkRender(b *testing.B) {
	for name, root := range map[string]*core.Node{
		"hybrid": agent.MustCompile(sample.Hybrid()).Graph(), "tree of 2000": agent.MustCompile(sample.Wide(2000)).Graph(), "densest machine": web(29, 5),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := svg.Render(root)
				require.NoError(b, err)
			}
		})
	}
}
