package runloop

import (
	"strconv"
	"strings"

	"github.com/wits-go/wits/core"
)

var keyEscaper = strings.NewReplacer(`\`, `\\`, "/", `\/`, "#", `\#`)

// assignKeys gives each node a key that is unique below the nearest named node.
//
// A named node's key is its name. An unnamed node's is its kind and, where it
// has siblings to be confused with, the first name below it, so that adding
// one does not renumber the rest: "timeout(walk)". What still collides is
// numbered: "walk#2".
func assignKeys(root *core.Node) {
	assignKey(root, map[string]int{}, true)
}

// assignKey returns the first name at or below n. An unnamed node is alone if
// its kind is enough to recognize it.
func assignKey(n *core.Node, taken map[string]int, alone bool) string {
	below, unnamed := taken, 0
	if n.Name != "" && len(n.Children) > 0 {
		below = map[string]int{}
	}
	for _, child := range n.Children {
		if child.Name == "" {
			unnamed++
		}
	}
	switch {
	case n.Name != "":
		n.Key = claim(taken, n.Name)
	case alone:
		n.Key = claim(taken, n.Kind)
	}
	first := n.Name
	childAlone := n.Name != "" && unnamed == 1 || alone && len(n.Children) == 1
	for _, child := range n.Children {
		if name := assignKey(child, below, childAlone); first == "" {
			first = name
		}
	}
	switch {
	case n.Name != "" || alone:
	case first == "":
		n.Key = claim(taken, n.Kind)
	default:
		n.Key = claim(taken, n.Kind+"("+first+")")
	}
	return first
}

func claim(taken map[string]int, key string) string {
	key = keyEscaper.Replace(key)
	taken[key]++
	if n := taken[key]; n > 1 {
		return key + "#" + strconv.Itoa(n)
	}
	return key
}
