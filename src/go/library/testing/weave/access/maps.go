//go:build heddle

package access

import "internal/heddle/weave"

// A Table is a map that is about to be used. All of a map is one location.
type Table[K comparable, V any] struct {
	entries    map[K]V
	expression string
}

func Map[M ~map[K]V, K comparable, V any](entries M, expression string) Table[K, V] {
	return Table[K, V]{entries, expression}
}

// MapRead and MapWritten stand for a use by code that is not instrumented.
func MapRead[M ~map[K]V, K comparable, V any](entries M, expression string) M {
	Map(entries, expression).Len()
	return entries
}

func MapWritten[M ~map[K]V, K comparable, V any](entries M, expression string) M {
	t := Map(entries, expression)
	t.show(nil, t.announceOverwrite(weave.Write))
	return entries
}

func (t Table[K, V]) announce(op weave.Op) weave.Duty {
	if t.entries == nil || !weave.InModel() {
		return 0
	}
	return weave.Current.Map(weave.Identity(t.entries), op, t.expression)
}

func (t Table[K, V]) announceOverwrite(op weave.Op) weave.Duty {
	duty := t.announce(op)
	if duty&weave.MustUndo != 0 {
		old := make(map[K]V, len(t.entries))
		for key, value := range t.entries {
			old[key] = value
		}
		weave.Current.Undo(func() {
			clear(t.entries)
			for key, value := range old {
				t.entries[key] = value
			}
		})
	}
	return duty
}

func (t Table[K, V]) announceChange(op weave.Op, key K) weave.Duty {
	duty := t.announce(op)
	if duty&weave.MustUndo == 0 {
		return duty
	}
	if old, had := t.entries[key]; had {
		weave.Current.Undo(func() { t.entries[key] = old })
	} else {
		weave.Current.Stamp(weave.Identity(t.entries), key)
		weave.Current.Undo(func() { delete(t.entries, key) })
	}
	return duty
}

func (t Table[K, V]) show(value any, duty weave.Duty) {
	if duty&weave.MustShow != 0 {
		entries := t.entries
		weave.Current.Show(value, &entries)
	}
}

func (t Table[K, V]) showEntry(key K, duty weave.Duty) {
	if duty&weave.MustShow != 0 {
		value := t.entries[key]
		t.show(&value, duty)
	}
}

func (t Table[K, V]) Len() int {
	t.show(nil, t.announce(weave.Read))
	return len(t.entries)
}

func (t Table[K, V]) Delete(key K) {
	duty := t.announceChange(weave.Delete, key)
	delete(t.entries, key)
	t.show(nil, duty)
}

func (t Table[K, V]) Clear() {
	duty := t.announceOverwrite(weave.Delete)
	clear(t.entries)
	t.show(nil, duty)
}

// An Entry is to a map what a Variable is to memory.
type Entry[K comparable, V any] struct {
	Next  V
	table Table[K, V]
	key   K
}

func (t Table[K, V]) At(key K) Entry[K, V] { return Entry[K, V]{table: t, key: key} }

func (e Entry[K, V]) Get() V {
	e.table.showEntry(e.key, e.table.announce(weave.Read))
	return e.table.entries[e.key]
}

func (e Entry[K, V]) Lookup() (V, bool) {
	e.table.showEntry(e.key, e.table.announce(weave.Read))
	value, ok := e.table.entries[e.key]
	return value, ok
}

func (e Entry[K, V]) Set(value V) {
	duty := e.table.announceChange(weave.Write, e.key)
	e.table.entries[e.key] = value
	e.table.showEntry(e.key, duty)
}

func (e Entry[K, V]) Commit() { e.Set(e.Next) }

// A MapCursor is a range statement. It visits the keys that the map had at the start and has still.
type MapCursor[K comparable, V any] struct {
	Key   K
	Value V
	table Table[K, V]
	left  []Entry[K, V]
}

// Range also gives zero values with which to declare the loop's variables.
func (t Table[K, V]) Range() (cursor *MapCursor[K, V], key K, value V) {
	t.Len()
	var found []Entry[K, V]
	var keys []any
	for key, value := range t.entries {
		found = append(found, Entry[K, V]{Next: value, key: key})
		if weave.InModel() {
			keys = append(keys, key)
		}
	}
	cursor = &MapCursor[K, V]{table: t, left: found}
	if keys != nil {
		cursor.left = nil
		for _, i := range weave.Current.Order(weave.Identity(t.entries), keys) {
			cursor.left = append(cursor.left, found[i])
		}
	}
	return cursor, key, value
}

func (c *MapCursor[K, V]) Next() bool {
	for len(c.left) > 0 {
		entry, found := c.left[0], false
		c.left, c.Key = c.left[1:], entry.key
		if c.Value, found = c.table.At(c.Key).Lookup(); found {
			return true
		}
		// A NaN cannot be looked up, and only clear removes it.
		if c.Key != entry.key && len(c.table.entries) > 0 {
			c.Value = entry.Next
			return true
		}
	}
	return false
}
