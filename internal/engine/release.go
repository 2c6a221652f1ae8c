package engine

import "reflect"

// Releaser is the value of an External slot that owns a resource outside the agent.
type Releaser interface {
	// Release frees the resource when no stop hook will run.
	Release()
}

// Release calls the Releasers in f and its instances. No hook may run afterwards.
func (f *Frame) Release() {
	for _, s := range f.layout.Slots {
		switch {
		case s.Type == reflect.TypeFor[List]():
			for instance := (*List)(s.address(f)).First; instance != nil; instance = instance.Next {
				instance.Release()
			}
		case s.Lifetime == External && s.Type.Implements(reflect.TypeFor[Releaser]()):
			s.Value(f).Interface().(Releaser).Release()
		}
	}
}
