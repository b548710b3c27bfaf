//go:build heddle

package scheduler

import (
	"cmp"
	"internal/heddle/weave"
	"reflect"
	"slices"
	"unsafe"
)

// Keys that are numbers or strings go in ascending order. Others go in the order in which the
// schedule added them, after those that were there before, which go by what they hold.
// That is the first of the orders that are tried.

type stampKey struct {
	table unsafe.Pointer
	key   any
}

func (r *run) Stamp(table unsafe.Pointer, key any) {
	switch reflect.ValueOf(key).Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Chan, reflect.Struct, reflect.Array:
		r.stamps[stampKey{table, key}] = r.steps + len(r.stamps) + 1
	}
}

func (r *run) Order(table unsafe.Pointer, keys []any) []int {
	indexes, stamps := make([]int, len(keys)), make([]int, len(keys))
	for i, key := range keys {
		indexes[i], stamps[i] = i, r.stamps[stampKey{table, key}]
	}
	weave.Outside(func() {
		slices.SortStableFunc(indexes, func(i, j int) int {
			if stamps[i] != stamps[j] {
				return stamps[i] - stamps[j]
			}
			return compareValues(reflect.ValueOf(keys[i]), reflect.ValueOf(keys[j]), 2)
		})
	})
	if len(keys) > 1 && !r.isSettled(ruleMapOrder) {
		if by := caller(); !by.isStandard || by.path == "context" {
			r.permute(indexes)
		}
	}
	return indexes
}

// compareValues follows pointers to the given depth, and never looks at an address.
func compareValues(a, b reflect.Value, depth int) int {
	if a.Kind() != b.Kind() || !a.IsValid() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	if a.Type() != b.Type() {
		return cmp.Compare(a.Type().String(), b.Type().String())
	}
	order := 0
	switch kind := a.Kind(); {
	case a.CanInt():
		order = cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		order = cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		order = cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		order = cmp.Or(cmp.Compare(real(a.Complex()), real(b.Complex())), cmp.Compare(imag(a.Complex()), imag(b.Complex())))
	case kind == reflect.String:
		order = cmp.Compare(a.String(), b.String())
	case kind == reflect.Bool:
		order = cmp.Compare(boolText(a.Bool()), boolText(b.Bool()))
	case kind == reflect.Interface:
		order = compareValues(a.Elem(), b.Elem(), depth)
	case kind == reflect.Pointer && depth > 0:
		order = compareValues(a.Elem(), b.Elem(), depth-1)
	case kind == reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = compareValues(a.Field(i), b.Field(i), depth)
		}
	case kind == reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareValues(a.Index(i), b.Index(i), depth)
		}
	}
	return order
}
