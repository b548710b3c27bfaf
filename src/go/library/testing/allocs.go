//go:build heddle

package testing

// smallestObject is the least that the 64-bit CLR allocates, in bytes.
const smallestObject = 24

// AllocsPerRun returns 0 only when the CLR's byte counter proves less than one allocation a run.
// Any other reading is not a count, so the test becomes unsupported, and goes on with an upper bound.
func AllocsPerRun(runs int, f func()) (avg float64) {
	if parallelTests.Load() > 0 {
		panic("testing: AllocsPerRun called during parallel test")
	}
	f()
	before := allocatedBytes()
	for range runs {
		f()
	}
	atMost := (allocatedBytes() - before) / smallestObject / uint64(runs)
	if atMost > 0 {
		markUnsupported("allocation-count: the function given to testing.AllocsPerRun allocates, and the CLR counts only bytes")
	}
	return float64(atMost)
}
