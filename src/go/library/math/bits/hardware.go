//go:build heddle

//heddle:drop bits_errors.go

package bits

var (
	overflowError = runtimeError("runtime error: integer overflow")
	divideError   = runtimeError("runtime error: integer divide by zero")
)

func runtimeError(text string) error

// Go's compiler makes an instruction of each of these too.

func Len64(x uint64) int
func TrailingZeros64(x uint64) int
func OnesCount64(x uint64) int
func RotateLeft32(x uint32, k int) uint32
func RotateLeft64(x uint64, k int) uint64
func Mul64(x, y uint64) (uint64, uint64)
