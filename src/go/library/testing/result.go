//go:build heddle

package testing

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// BenchmarkResult is a benchmark's totals.
type BenchmarkResult struct {
	N         int
	T         time.Duration
	Bytes     int64  // for one iteration
	MemAllocs uint64 // at most this many: the CLR counts only bytes
	MemBytes  uint64
	Extra     map[string]float64
}

// perOp prefers a metric that the benchmark reported under the same unit.
func (r BenchmarkResult) perOp(unit string, total float64) float64 {
	if value, reported := r.Extra[unit]; reported {
		return value
	}
	if r.N <= 0 {
		return 0
	}
	return total / float64(r.N)
}

func (r BenchmarkResult) NsPerOp() int64 { return int64(r.perOp("ns/op", float64(r.T))) }

func (r BenchmarkResult) AllocsPerOp() int64 {
	return int64(r.perOp("allocs/op", float64(r.MemAllocs)))
}

func (r BenchmarkResult) AllocedBytesPerOp() int64 {
	return int64(r.perOp("B/op", float64(r.MemBytes)))
}

func (r BenchmarkResult) MemString() string {
	return fmt.Sprintf("%8d B/op\t%8d allocs/op", r.AllocedBytesPerOp(), r.AllocsPerOp())
}

// String is a line of Go's benchmark format, without the name and the memory columns.
func (r BenchmarkResult) String() string {
	line := fmt.Sprintf("%8d", r.N)
	if nanoseconds := r.perOp("ns/op", float64(r.T)); nanoseconds != 0 {
		line += column(nanoseconds, "ns/op")
	}
	speed, reported := r.Extra["MB/s"]
	if !reported && r.T > 0 {
		speed = float64(r.Bytes) * float64(r.N) / 1e6 / r.T.Seconds()
	}
	if speed > 0 {
		line += fmt.Sprintf("\t%7.2f MB/s", speed)
	}
	var units []string
	for unit := range r.Extra {
		if !slices.Contains([]string{"ns/op", "MB/s", "B/op", "allocs/op"}, unit) {
			units = append(units, unit)
		}
	}
	slices.Sort(units)
	for _, unit := range units {
		line += column(r.Extra[unit], unit)
	}
	return line
}

// column shows four significant digits, with the decimal points of a column in line.
func column(value float64, unit string) string {
	decimals := 0
	for scaled := math.Abs(value); value != 0 && scaled < 999.95 && decimals < 7; scaled *= 10 {
		decimals++
	}
	width := 10
	if decimals > 0 {
		width += 1 + decimals
	}
	return fmt.Sprintf("\t%*.*f %s", width, decimals, value, unit)
}
