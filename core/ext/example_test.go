package ext_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/wits-go/wits/agent"
	"github.com/wits-go/wits/blackboard"
	"github.com/wits-go/wits/core"
	"github.com/wits-go/wits/core/ext"
	"github.com/wits-go/wits/goals"
)

// Job is a behavior that runs once for each event, with the payload as its argument.
type Job[T any] struct {
	Event    core.EventOf[int]
	Behavior core.Behavior[T]
}

// Scheduler runs jobs by priority: one that is listed earlier preempts a later one.
func Scheduler[T any](argument blackboard.Key[int], jobs ...Job[T]) core.Behavior[T] {
	erased := make([]Job[ext.Value], len(jobs))
	for i, job := range jobs {
		erased[i] = Job[ext.Value]{job.Event, ext.Erase(job.Behavior)}
	}
	return ext.Typed[T](core.Define("scheduler", "", (&schedulerDef{argument, erased}).build))
}

type schedulerDef struct {
	argument blackboard.Key[int]
	jobs     []Job[ext.Value]
}

type scheduler struct {
	queue *ext.Queue
	// These have an element for each kind of job.
	jobs      []Job[ext.Value]
	events    []core.Event
	arguments []*blackboard.Var[int]
}

func (def *schedulerDef) build(b *core.Builder) core.Logic[ext.Value] {
	s := &scheduler{queue: ext.NewQueue(b, "jobs"), jobs: def.jobs}
	b.Declare(core.CategoryComposite, core.FlagWaits, core.FlagNeverFinishes)
	for _, job := range def.jobs {
		s.events = append(s.events, ext.Listen(b, job.Event))
		s.queue.Add(core.Bind(func(b *core.Builder) core.Behavior[ext.Value] {
			argument := def.argument.Declare(b) // in each item
			ext.DeclareArgument(b, func(c *core.Context) any { return argument.Get(c) })
			s.arguments = append(s.arguments, argument)
			return job.Behavior
		}))
	}
	ext.AllowMigration(b, ext.Migration{})
	ext.DeclareNewWork(b, s.hasNewWork)
	return core.Logic[ext.Value]{Tick: s.tick, Handle: s.handle, Idle: s.isIdle}
}

func (s *scheduler) handle(_ ext.Value, c *core.Context, e core.Event) bool {
	kind := slices.Index(s.events, e)
	if kind < 0 {
		return false
	}
	var after *ext.Item
	for item := s.queue.First(c); item != nil && item.Kind() <= kind; item = item.Next() {
		after = item
	}
	if item := s.queue.Insert(c, kind, after); item != nil {
		payload, _ := s.jobs[kind].Event.Payload(c)
		s.arguments[kind].Set(item.Context(), payload)
	}
	return true
}

func (s *scheduler) tick(v ext.Value, c *core.Context) core.Status {
	for s.queue.Len(c) > 0 {
		if s.queue.Run(v, c) == core.Running {
			break
		}
	}
	return core.Running
}

func (s *scheduler) hasNewWork(c *core.Context) bool { return s.queue.First(c) != s.queue.Running(c) }

func (s *scheduler) isIdle(c *core.Context) bool { return !s.hasNewWork(c) }

func ExampleQueue() {
	type robot struct{}
	room, fire, dust := blackboard.NewKey[int]("room"), core.NewEventOf[int]("fire"), core.NewEventOf[int]("dust")
	work := func(name string) core.Behavior[robot] {
		return goals.Atomic(name, func(robot, *core.Context) core.Status { return core.Running })
	}
	a := agent.MustCompile(Scheduler(room, Job[robot]{fire, work("extinguish")}, Job[robot]{dust, work("sweep")})).Spawn(robot{})
	for _, message := range []core.Message{dust.With(1), dust.With(2), fire.With(3)} {
		if err := a.Send(message); err != nil {
			panic(err)
		}
		if _, err := a.Tick(time.Second); err != nil {
			panic(err)
		}
	}
	fmt.Print(goals.StackOf(a))
	// Output:
	// extinguish: 3
	// sweep: 1 (suspended)
	// sweep: 2 (pending)
}
