//go:build heddle

//heddle:drop crc32_amd64.go crc32_arm64.go crc32_loong64.go crc32_ppc64le.go crc32_s390x.go crc32_otherarch.go

package crc32

func archAvailableCastagnoli() bool { return true }
func archInitCastagnoli()           {}

func archUpdateCastagnoli(crc uint32, p []byte) uint32

var remainderTable *slicing8Table

func archInitIEEE() { remainderTable = slicingMakeTable(IEEE) }

func archUpdateIEEE(crc uint32, p []byte) uint32 {
	if whole := len(p) &^ 15; whole >= 64 {
		folded := make([]byte, 16)
		foldIEEE(^crc, p[:whole], folded)
		crc, p = slicingUpdate(^uint32(0), remainderTable, folded), p[whole:]
	}
	return slicingUpdate(crc, remainderTable, p)
}

func archAvailableIEEE() bool

// foldIEEE reduces whole 16-byte blocks, and the state before them, to one block with the same remainder.
func foldIEEE(state uint32, blocks, folded []byte)
