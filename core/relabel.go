package core

import "cmp"

// Relabel returns a definition that runs as def does, and is described
// differently: the fields of label that are not zero replace its own, and the
// params are added. Its declarations are kept. Loaders use it to make nodes and errors point into a file.
func Relabel[T any](def Behavior[T], label Label, params ...Param) Behavior[T] {
	switch def := def.(type) {
	case Condition[T]:
		return def.Relabel(label, params...)
	case relabeler[T]:
		return def.Relabel(label, params...)
	}
	return buildFunc[T](func(b *Builder) Logic[T] {
		b.annotate(params...)
		logic := Build(b, def)
		b.Describe(label.over(b.Node().Label))
		return logic
	})
}

// relabeler is a definition that its parents know by its type, which a wrapper
// would hide.
type relabeler[T any] interface {
	Relabel(Label, ...Param) Behavior[T]
}

// Relabel is [Relabel] for a condition.
func (cond Condition[T]) Relabel(label Label, params ...Param) Condition[T] {
	return Condition[T]{cond.condition.relabel(label, params)}
}

func (cond condition) relabel(label Label, params []Param) condition {
	isRenamed := label.Name != "" && label.Name != cond.label.Name
	cond.label, cond.isCompound = label.over(cond.label), cond.isCompound && !isRenamed
	if bind := cond.bind; bind != nil && (isRenamed || len(params) > 0) {
		cond.bind = func(b *Builder) test {
			b.annotate(params...)
			t := bind(b)
			if isRenamed {
				b.Node().Flags &^= FlagGeneratedName
			}
			return t
		}
	}
	return cond
}

// over and annotate are ext.MergeLabels and ext.AddParams, which this package cannot import.
func (l Label) over(other Label) Label {
	return Label{cmp.Or(l.Kind, other.Kind), cmp.Or(l.Name, other.Name), cmp.Or(l.Source, other.Source)}
}

func (b *Builder) annotate(params ...Param) { b.Node().Params = append(b.Node().Params, params...) }
