//go:build heddle

//heddle:drop value.go

package atomic

// A Value is built on whole interfaces, since converted code cannot take one apart.
type Value struct{ v any }

func (v *Value) Load() (val any) { return loadInterface(&v.v) }

func (v *Value) Store(val any) { v.exchange(val, "store") }

func (v *Value) Swap(new any) (old any) { return v.exchange(new, "swap") }

func (v *Value) exchange(next any, operation string) any {
	for {
		if held := v.loadToReplace(next, operation); replaceInterface(&v.v, held, next) {
			return held
		}
	}
}

func (v *Value) CompareAndSwap(old, new any) (swapped bool) {
	if old != nil && new != nil && !sameType(old, new) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	held := v.loadToReplace(new, "compare and swap")
	return held == old && replaceInterface(&v.v, held, new)
}

func (v *Value) loadToReplace(next any, operation string) any {
	if next == nil {
		panic("sync/atomic: " + operation + " of nil value into Value")
	}
	held := loadInterface(&v.v)
	if held != nil && !sameType(held, next) {
		panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
	}
	return held
}

func sameType(a, b any) bool
func loadInterface(addr *any) any

// replaceInterface stores next if addr still holds the very copy that was loaded.
func replaceInterface(addr *any, loaded, next any) bool
