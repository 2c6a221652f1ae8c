package svg_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/fsm"
	"github.com/wits-go/wits/inspect/diagram/svg"
)

type Lamp struct{}

func ExampleRender() {
	brain := agent.MustCompile(fsm.New(
		fsm.State[*Lamp]("on").After(time.Second, "off"),
		fsm.State[*Lamp]("off").After(time.Minute, "on"),
	))
	picture, err := svg.Render(brain.Graph())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(picture, []byte("after 1m0s")))
	// Output: true
}
