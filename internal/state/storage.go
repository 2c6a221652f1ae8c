package state

import "github.com/wits-go/wits/internal/engine"

// TeamLink records that an agent's shared key uses the value of a team.
type TeamLink struct {
	Key  string
	Team *engine.AgentHeader
}

// AcquireScratch returns a pooled agent without state, which can hold a record but cannot run.
func (p *Plan) AcquireScratch() *engine.AgentHeader {
	m, _ := p.scratchPool.Get().(*engine.AgentHeader)
	if m == nil {
		m = engine.Allocate[engine.AgentHeader](p.Program.Root)
		m.Init(p.Program, 0)
	}
	return m
}

// ReleaseScratch clears an agent from AcquireScratch and returns it to the pool.
func (p *Plan) ReleaseScratch(m *engine.AgentHeader) {
	p.ClearState(m)
	p.scratchPool.Put(m)
}

// ReplaceState overwrites the state of to with that of the scratch agent from. It runs no hook,
// and cancels the open tickets of to.
func (p *Plan) ReplaceState(to, from *engine.AgentHeader) {
	to.Root.Release()
	p.detach(to)
	CopyHeader(to, from)
	to.CopyBody(from, p.getBodyType())
	p.adoptInstances(p.Root, &to.Root)
	if timerHeap := from.TimerHeap(); len(timerHeap) > 0 {
		x := to.Extras()
		x.TimerHeap, x.TimerSequence, to.Due = append(x.TimerHeap, timerHeap...), from.Extra.TimerSequence, from.Due
		for i := range x.TimerHeap {
			if entry := &x.TimerHeap[i]; entry.Frame == &from.Root {
				entry.Frame = &to.Root
			}
		}
	}
	UpdateFlags(to)
}

func (p *Plan) adoptInstances(b *Block, frame *engine.Frame) {
	for _, f := range b.Queues {
		for in := f.Queue.Of(frame).First; in != nil; in = in.Next {
			frame.Adopt(in)
			p.adoptInstances(f.Kinds[in.Layout().KindIndex], &in.Frame)
		}
	}
}

// ClearState removes all state from m, without running a hook.
func (p *Plan) ClearState(m *engine.AgentHeader) {
	p.detach(m)
	m.ClearBody(p.getBodyType())
}

// detach clears m's team links, timer heap and mailbox.
func (p *Plan) detach(m *engine.AgentHeader) {
	for _, sharedKey := range p.SharedKeys {
		sharedKey.Bind(m, nil)
	}
	if m.Extra != nil {
		clear(m.Extra.TimerHeap)
		m.Extra.TimerHeap = m.Extra.TimerHeap[:0]
	}
	m.Due = engine.Never
	m.DropMail()
	_ = m.TakeFault() // releases the mailbox
}

// CopyHeader copies the status, clock, random stream and mailbox, but not the timer heap.
func CopyHeader(to, from *engine.AgentHeader) {
	to.Status, to.Now, to.Delta, to.Rand = from.Status, from.Now, from.Delta, from.Rand
	to.Flags = to.Flags&^engine.Inactive | from.Flags&engine.Inactive
	if from.Mail != nil {
		to.Requeue(nil, from.Waiting()...)
		copy(to.Origins(), from.Origins())
		to.Mailbox().MailState = from.Mail.MailState
	}
}

// UpdateFlags forces the slow path if a timer is due or a behavior may be pending.
func UpdateFlags(m *engine.AgentHeader) {
	if m.Program().MayHavePending {
		m.Flags |= engine.MayBePending
	}
	if m.Flags &^= engine.TimerDue; m.Due <= m.Now {
		m.Flags |= engine.TimerDue
	}
}

// AppendInstance appends an instance to q, with its behavior at the position at.
func AppendInstance(q *engine.Queue, f *engine.Frame, kind int, at engine.Position) *engine.Instance {
	list := q.Of(f)
	in := q.Insert(f, kind, list.Last)
	if *in.Layout().Entry.Of(&in.Frame) = at; at.Running() {
		list.Running = in
	}
	return in
}
