//go:build heddle

package strconv

// Go's own take the argument's address, which would put it on the heap.

func float32bits(f float32) uint32
func float32frombits(b uint32) float32
func float64bits(f float64) uint64
func float64frombits(b uint64) float64
