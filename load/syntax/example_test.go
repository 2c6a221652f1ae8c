package syntax_test

import (
	"fmt"

	"github.com/wits-go/wits/load/syntax"
)

func ExampleParse() {
	file := syntax.Parse("guard.yaml", []byte("wits: 1\nconstants: {rest: '2s'}  # per lap\n"))
	rest := file.Root.Get("constants").Get("rest")
	fmt.Println(file.Position(rest.Start), rest.Value)
	fmt.Print(file.Text[:rest.Start] + "5s" + file.Text[rest.End:])
	// Output:
	// guard.yaml:2:19 2s
	// wits: 1
	// constants: {rest: 5s}  # per lap
}

func ExampleFile_Sections() {
	file := syntax.Parse("guard.yaml", []byte("wits: 1\nevents: [alarm\nbehaviors: {main: idle}\n"))
	for _, err := range file.Errors {
		fmt.Printf("%v: %s\n", file.Position(err.Start), err.Message)
	}
	for key, value := range file.Sections() {
		fmt.Println(key.Value, "=", file.Text[value.Start:value.End])
	}
	// Output:
	// guard.yaml:2:9: the opening bracket "[" has no closing "]"
	// wits = 1
	// events = [alarm
	// behaviors = {main: idle}
}

func ExampleFile_NodeAt() {
	file := syntax.Parse("guard.yaml", []byte("main:\n  - walk\n  - wait: 2s\n"))
	for node := file.NodeAt(file.Offset(3, 12)); node.Parent != nil; node = node.Parent {
		fmt.Printf("%q\n", file.Text[node.Start:node.End])
	}
	// Output:
	// "2s"
	// "wait: 2s"
	// "- walk\n  - wait: 2s"
}
