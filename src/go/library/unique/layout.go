//go:build heddle

package unique

import (
	"internal/abi"
	"internal/stringslite"
	"unsafe"
)

// Go's own casts the address of a uintptr to *T for a T of size zero, which the converter cannot check for every T.
func Make[T comparable](value T) Handle[T] {
	t := abi.TypeFor[T]()
	if t.Size() == 0 {
		return Handle[T]{(*T)(t.Zero())}
	}
	table := tableFor[T](t)
	if known := table.Load(value); known != nil {
		return Handle[T]{known}
	}
	return Handle[T]{table.LoadOrStore(clone(value, &table.cloneSeq))}
}

func tableFor[T comparable](t *abi.Type) *uniqueMap[T] {
	table, found := uniqueMaps.Load(t)
	if !found {
		table, _ = uniqueMaps.LoadOrStore(t, &uniqueMap[T]{newCanonMap[T](), makeCloneSeq(t)})
	}
	return table.(*uniqueMap[T])
}

func clone[T comparable](value T, seq *cloneSeq) T {
	for _, offset := range seq.stringOffsets {
		text := (*string)(abi.TypeFor[T]().Locate(unsafe.Pointer(&value), offset))
		*text = stringslite.Clone(*text)
	}
	return value
}
