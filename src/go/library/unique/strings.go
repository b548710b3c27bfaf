//go:build heddle

package unique

import (
	"internal/abi"
	"internal/stringslite"
	"unsafe"
)

func clone[T comparable](value T, seq *cloneSeq) T {
	for _, offset := range seq.stringOffsets {
		text := (*string)(abi.TypeFor[T]().Locate(unsafe.Pointer(&value), offset))
		*text = stringslite.Clone(*text)
	}
	return value
}
