package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/inspect/internal/values"
	"github.com/wits-go/wits/internal/bridge"
	"github.com/wits-go/wits/internal/engine"
	"github.com/wits-go/wits/internal/keyinfo"
	"github.com/wits-go/wits/internal/suggest"
)

// The functions of this file change the game, and run on its goroutine.

type pauseOrder struct{ Paused bool }

func (in *Inspector) pause(order pauseOrder) error {
	if in.paused, in.steps = order.Paused, 0; !in.paused {
		in.hit = nil
	}
	return nil
}

func (in *Inspector) step(struct{}) error {
	in.paused = true
	in.steps++
	return nil
}

// showEffect lets a paused game take the tick in which a change shows.
func (in *Inspector) showEffect() {
	if in.paused {
		in.steps = max(in.steps, 1)
	}
}

func (in *Inspector) mindOf(name string) (*engine.AgentHeader, error) {
	if a := in.agents[name]; a != nil {
		if m := bridge.Header(a.Context()); !m.IsRemoved() {
			return m, nil
		}
	}
	return nil, fmt.Errorf("the agent %q is not in the game", name)
}

type setOrder struct {
	Agent, Key string
	// Value is blank to put the key back to its default.
	Value string
	// Owner is the index of the node that declares the key, or 0.
	Owner int32
}

func (in *Inspector) set(order setOrder) error {
	m, err := in.mindOf(order.Agent)
	if err != nil {
		return err
	}
	keys := keyinfo.KeysOf(m.Program()).Declared
	i := slices.IndexFunc(keys, func(key keyinfo.KeyAt) bool { return key.Name() == order.Key && key.Node.Index == order.Owner })
	if i < 0 || !values.Settable(keys[i].Type()) {
		return fmt.Errorf("the agent has no key %q that can be set", order.Key)
	}
	frame := activeFrame(m, keys[i].Node)
	if frame == nil {
		return fmt.Errorf("the key %q belongs to %s, which has stopped", order.Key, bridge.Node(keys[i].Node))
	}
	if err := write(keys[i], (*core.Context)(frame), order.Value); err != nil {
		return err
	}
	in.showEffect()
	return nil
}

func write(key keyinfo.KeyAt, c *core.Context, text string) error {
	if strings.TrimSpace(text) == "" {
		key.Reset(c)
		return nil
	}
	value, err := values.Parse(text, key.Type())
	if err != nil {
		return err
	}
	if err := key.ValidateValue(value.Interface()); err != nil {
		return err
	}
	key.Store(c, value)
	return nil
}

// activeFrame returns the frame of a part that is running, and otherwise nil.
func activeFrame(m *engine.AgentHeader, part *engine.CompiledNode) (frame *engine.Frame) {
	if part.Index == 0 {
		return &m.Root
	}
	m.Program().Root.Entry.Walk(&m.Root, engine.ParentsFirst, func(f *engine.Frame, p *engine.CompiledNode) bool {
		if p == part {
			frame = f
		}
		return frame == nil
	})
	return frame
}

type sendOrder struct{ Agent, Event, Payload string }

// send puts the event in the agent's mailbox, so that the game's own call of Tick
// runs the hooks and hears of their faults.
func (in *Inspector) send(order sendOrder) error {
	m, err := in.mindOf(order.Agent)
	if err != nil {
		return err
	}
	message, err := newMessage(order.Event, order.Payload)
	if err != nil {
		return err
	}
	if !m.Enqueue(message) {
		return core.ErrMailboxFull
	}
	m.Wake()
	in.showEffect()
	return nil
}

func newMessage(name, payload string) (message engine.Message, err error) {
	if known := engine.EventNames(); !slices.Contains(known, name) {
		return message, fmt.Errorf("unknown event %q%s", name, suggest.Hint(name, known))
	}
	event := engine.Intern(name)
	forms := event.Types()
	switch {
	case payload == "":
		return engine.NewMessage(event), nil
	case len(forms) == 0 || !values.Settable(forms[0].Payload()):
		return message, fmt.Errorf("the event %q takes no payload that can be typed", name)
	}
	value, err := values.Parse(payload, forms[0].Payload())
	if err != nil {
		return message, err
	}
	return engine.PackValue(forms[0], value), nil
}
