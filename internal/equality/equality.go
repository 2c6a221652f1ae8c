// Package equality tells whether values of a type can be compared with ==.
package equality

import "reflect"

// IsSafe reports whether == on values of type t cannot panic.
func IsSafe(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return IsSafe(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !IsSafe(field.Type) {
				return false
			}
		}
	}
	return t.Kind() != reflect.Interface && t.Comparable()
}
