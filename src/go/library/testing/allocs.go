//go:build heddle

package testing

// smallestObject is the least that the 64-bit CLR allocates, in bytes.
const smallestObject = 24

// AllocsPerRun returns a count of the CLR's objects where it can prove one.
// Otherwise the test becomes unsupported, and goes on with an upper bound.
func AllocsPerRun(runs int, f func()) (avg float64) {
	if parallelTests.Load() > 0 {
		panic("testing: AllocsPerRun called during parallel test")
	}
	f()
	least, most := allocationsDuring(func() {
		for range runs {
			f()
		}
	})
	least, most = least/runs, most/runs
	if least < most {
		markUnsupported("allocation-count: the function given to testing.AllocsPerRun allocates, and the CLR counts only bytes")
	} else if most > 0 {
		markUnsupportedIfFailed("allocation-count: the function given to testing.AllocsPerRun allocates, and the CLR has objects that Go does not")
	}
	return float64(most)
}
