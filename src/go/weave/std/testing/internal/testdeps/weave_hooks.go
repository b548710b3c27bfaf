//go:build heddle

package testdeps

// Every test program has the scheduler, since any test may be explored.
import _ "internal/heddle/scheduler"
