//go:build heddle

//heddle:drop compare_*.go count_*.go equal_native.go index_*.go indexbyte_*.go
//heddle:remove offsetPPC64HasPOWER9 offsetRISCV64HasV offsetLOONG64HasLSX offsetLOONG64HasLASX offsetS390xHasVX
//heddle:remove offsetX86HasSSE42 offsetX86HasAVX2 offsetX86HasPOPCNT

package bytealg

// The limits are those of Go on amd64, so that callers take the same paths on both sides.
const MaxBruteForce = 64

var MaxLen = 63

func Cutover(scanned int) int { return scanned/8 + 2 }

//go:noescape
func Compare(a, b []byte) int

//go:noescape
func CompareString(a, b string) int

//go:noescape
func Count(b []byte, c byte) int

//go:noescape
func CountString(s string, c byte) int

//go:noescape
func Index(a, b []byte) int

//go:noescape
func IndexString(a, b string) int

//go:noescape
func IndexByte(b []byte, c byte) int

//go:noescape
func IndexByteString(s string, c byte) int
