//go:build heddle

package atomic

import (
	"internal/heddle/weave"
	"unsafe"
)

func inWeave() bool { return weave.InModel() }

func (v *Value) weaveStep(op weave.Op, real func()) {
	duty := weave.Current.Atomic(unsafe.Pointer(v), weave.SizeOf(v), op, nil)
	if duty&weave.MustUndo != 0 {
		weave.Remember(v)
	}
	weave.Outside(real)
	if duty&weave.MustShow != 0 {
		weave.Current.Show(&v.v, &v.v)
	}
}

//heddle:divert Load
func (v *Value) weaveLoad() (value any) {
	v.weaveStep(weave.Load, func() { value = v.Load() })
	return value
}

//heddle:divert Store
func (v *Value) weaveStore(value any) {
	v.weaveStep(weave.Store, func() { v.Store(value) })
}

//heddle:divert Swap
func (v *Value) weaveSwap(value any) (old any) {
	v.weaveStep(weave.Swap, func() { old = v.Swap(value) })
	return old
}

//heddle:divert CompareAndSwap
func (v *Value) weaveCompareAndSwap(old, value any) (swapped bool) {
	v.weaveStep(weave.CompareAndSwap, func() { swapped = v.CompareAndSwap(old, value) })
	return swapped
}
