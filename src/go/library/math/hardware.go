//go:build heddle

//heddle:drop *_asm.go *_amd64.go *_s390x.go floor_noasm.go
//heddle:use dim_noasm.go exp_noasm.go exp2_noasm.go hypot_noasm.go log_stub.go stubs.go

package math

const (
	haveArchFloor = true
	haveArchCeil  = true
	haveArchTrunc = true
)

func archFloor(x float64) float64
func archCeil(x float64) float64
func archTrunc(x float64) float64
func Sqrt(x float64) float64

// Go's own take the argument's address, which would put it on the heap.

func Float32bits(f float32) uint32
func Float32frombits(b uint32) float32
func Float64bits(f float64) uint64
func Float64frombits(b uint64) float64
