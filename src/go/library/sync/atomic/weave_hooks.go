//go:build heddle

package atomic

import "internal/heddle/weave"

func inWeave() bool { return weave.InModel() }

func (v *Value) weaveStep(op weave.Op, real func()) {
	duty := begin(&v.v, op, nil)
	weave.Outside(real)
	end(&v.v, duty)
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
