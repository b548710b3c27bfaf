//go:build heddle

package sync

import (
	"internal/heddle/weave"
	"unsafe"
)

// weaveStep does one operation on the entry of key.
func (m *Map) weaveStep(op weave.Op, key any, real func()) {
	duty := weave.Current.SyncMap(unsafe.Pointer(m), op)
	weave.Outside(func() {
		old, had := m.Load(key)
		if duty&weave.MustUndo != 0 {
			m.weaveRemember(key, old, had)
		}
		real()
		if !had && op == weave.Store {
			weave.Current.Stamp(unsafe.Pointer(m), key)
		}
		if duty&weave.MustShow != 0 {
			value, _ := m.Load(key)
			entries := m.weaveEntries()
			weave.Current.Show(&value, &entries)
		}
	})
}

func (m *Map) weaveRemember(key, old any, had bool) {
	weave.Current.Undo(func() {
		if had {
			m.Store(key, old)
		} else {
			m.Delete(key)
		}
	})
}

func (m *Map) weaveEntries() map[any]any {
	entries := map[any]any{}
	m.Range(func(key, value any) bool {
		entries[key] = value
		return true
	})
	return entries
}

//heddle:divert Load
func (m *Map) weaveLoad(key any) (value any, ok bool) {
	m.weaveStep(weave.Load, key, func() { value, ok = m.Load(key) })
	return value, ok
}

//heddle:divert Store
func (m *Map) weaveStore(key, value any) {
	m.weaveStep(weave.Store, key, func() { m.Store(key, value) })
}

//heddle:divert LoadOrStore
func (m *Map) weaveLoadOrStore(key, value any) (actual any, loaded bool) {
	m.weaveStep(weave.Store, key, func() { actual, loaded = m.LoadOrStore(key, value) })
	return actual, loaded
}

//heddle:divert Swap
func (m *Map) weaveSwap(key, value any) (previous any, loaded bool) {
	m.weaveStep(weave.Store, key, func() { previous, loaded = m.Swap(key, value) })
	return previous, loaded
}

//heddle:divert CompareAndSwap
func (m *Map) weaveCompareAndSwap(key, old, value any) (swapped bool) {
	m.weaveStep(weave.CompareAndSwap, key, func() { swapped = m.CompareAndSwap(key, old, value) })
	return swapped
}

//heddle:divert Delete
func (m *Map) weaveDelete(key any) {
	m.weaveStep(weave.Delete, key, func() { m.Delete(key) })
}

//heddle:divert LoadAndDelete
func (m *Map) weaveLoadAndDelete(key any) (value any, loaded bool) {
	m.weaveStep(weave.Delete, key, func() { value, loaded = m.LoadAndDelete(key) })
	return value, loaded
}

//heddle:divert CompareAndDelete
func (m *Map) weaveCompareAndDelete(key, old any) (deleted bool) {
	m.weaveStep(weave.Delete, key, func() { deleted = m.CompareAndDelete(key, old) })
	return deleted
}

//heddle:divert Clear
func (m *Map) weaveClear() {
	duty := weave.Current.SyncMap(unsafe.Pointer(m), weave.Delete)
	weave.Outside(func() {
		if duty&weave.MustUndo != 0 {
			for key, old := range m.weaveEntries() {
				m.weaveRemember(key, old, true)
			}
		}
		m.Clear()
		if duty&weave.MustShow != 0 {
			weave.Current.Show(nil, &map[any]any{})
		}
	})
}

// Range is no snapshot: it sees each entry as it is when its turn comes.
//
//heddle:divert Range
func (m *Map) weaveRange(f func(key, value any) bool) {
	weave.Current.SyncMap(unsafe.Pointer(m), weave.Load)
	var keys []any
	weave.Outside(func() {
		for key := range m.weaveEntries() {
			keys = append(keys, key)
		}
	})
	for _, i := range weave.Current.Order(unsafe.Pointer(m), keys) {
		if value, ok := m.weaveLoad(keys[i]); ok && !f(keys[i], value) {
			return
		}
	}
}
