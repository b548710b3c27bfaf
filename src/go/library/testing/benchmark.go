//go:build heddle

package testing

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
)

const mostIterations = 1_000_000_000

// InternalBenchmark registers a benchmark with the host.
type InternalBenchmark struct {
	Name string
	F    func(b *B)
}

// B is a running benchmark.
type B struct {
	common
	N int

	goal        amount
	meter       meter
	bytes       int64
	metrics     map[string]float64
	parallelism int
	showsMemory bool
	hasChildren bool
	loop        struct {
		count, limit int
		finished     bool
	}
}

// A meter adds up time and allocated bytes while it is on.
type meter struct {
	on         bool
	since      time.Time
	bytesSince uint64
	time       time.Duration
	bytes      uint64
}

func (s *session) runBenchmarks(benchmarks []InternalBenchmark) bool {
	return options.bench == "" || s.runRound(newFilter(s.match, "test.bench", options.bench), newNames(), func(root *common) {
		for _, benchmark := range benchmarks {
			root.runBenchmark(benchmark.Name, benchmark.F)
		}
	})
}

// Run runs f as a benchmark of its own. A benchmark that calls Run is not measured itself.
func (b *B) Run(name string, f func(b *B)) bool {
	b.hasChildren = true
	return b.runBenchmark(b.round.names.under(&b.common, name), f)
}

func (c *common) runBenchmark(name string, f func(*B)) bool {
	runs, whole := c.round.filter.selects(name)
	if !runs {
		return true
	}
	b := &B{goal: options.benchTime, hasChildren: !whole}
	b.prepare(name, c, c.round)
	b.start(func() {
		if b.runOnce(f, 1); b.hasChildren {
			return
		}
		fresh := true
		repeat(func() bool {
			if !fresh {
				b.runOnce(f, 1)
			}
			fresh = false
			b.printResult(b.measure(f))
			return true
		})
	})
	return !b.Failed()
}

// Benchmark measures f outside go test's own run of benchmarks, and prints nothing.
func Benchmark(f func(b *B)) BenchmarkResult {
	b := &B{goal: options.benchTime}
	if b.goal == (amount{}) {
		b.goal.duration = time.Second
	}
	b.prepare("", nil, &round{session: &session{report: &textReporter{out: io.Discard}}, names: newNames()})
	var result BenchmarkResult
	b.start(func() {
		b.runOnce(f, 1)
		result = b.measure(f)
	})
	if b.now().unsupported {
		abandonGoroutine("something that the benchmark calls")
	}
	return result
}

func (b *B) runOnce(f func(*B), n int) {
	b.ctx, b.cancel = context.WithCancel(context.Background())
	b.N, b.parallelism = n, 1
	b.loop.count, b.loop.limit, b.loop.finished = 0, 0, false
	b.ResetTimer()
	b.StartTimer()
	f(b)
	b.StopTimer()
	if b.loop.count > 0 && !b.loop.finished && !b.Failed() {
		b.Error("the benchmark left its loop before B.Loop returned false")
	}
	b.runCleanups()
}

// measure goes on from a run of one iteration until a run reaches the goal.
func (b *B) measure(f func(*B)) BenchmarkResult {
	for !b.loop.finished && !b.hasChildren && !b.Failed() {
		next := b.nextCount(b.N)
		if next == b.N {
			break
		}
		b.runOnce(f, next)
	}
	if b.Failed() {
		return BenchmarkResult{}
	}
	return BenchmarkResult{
		N: b.N, T: b.meter.time, Bytes: b.bytes, Extra: b.metrics,
		MemBytes: b.meter.bytes, MemAllocs: b.meter.bytes / smallestObject,
	}
}

// nextCount returns n once n iterations have reached the goal. Until then it aims a little past it,
// but grows at most a hundredfold, since early iterations say little.
func (b *B) nextCount(n int) int {
	if b.goal.count > 0 {
		return max(n, b.goal.count)
	}
	spent := b.Elapsed()
	if spent >= b.goal.duration || n >= mostIterations {
		return n
	}
	factor := min(1.2*float64(b.goal.duration)/float64(spent+1), 100)
	return int(min(factor*float64(n)+1, mostIterations))
}

func (b *B) printResult(result BenchmarkResult) {
	if result.N == 0 {
		return
	}
	name := b.name
	if processors := runtime.GOMAXPROCS(0); processors > 1 {
		name = fmt.Sprintf("%s-%d", name, processors)
	}
	line := name + "\t" + result.String()
	if b.showsMemory || options.benchMem {
		line += fmt.Sprintf("\t%8d B/op", result.AllocedBytesPerOp())
	}
	fmt.Println(line)
}

// Loop reports whether to run another iteration. Only the loop is timed.
func (b *B) Loop() bool {
	if b.loop.count == b.loop.limit && !b.extendLoop() {
		return false
	}
	b.loop.count++
	return true
}

func (b *B) extendLoop() bool {
	if !b.meter.on {
		b.Fatal("B.Loop was called while the timer was stopped")
	}
	if b.loop.count == 0 {
		b.N, b.loop.limit = 0, 1
		b.ResetTimer()
		return true
	}
	if b.loop.limit = b.nextCount(b.loop.count); b.loop.limit > b.loop.count {
		return true
	}
	b.StopTimer()
	b.N, b.loop.finished = b.loop.count, true
	return false
}

func (b *B) StartTimer() {
	if m := &b.meter; !m.on {
		m.on, m.bytesSince, m.since = true, allocatedBytes(), time.Now()
	}
}

func (b *B) StopTimer() {
	if m := &b.meter; m.on {
		m.time += time.Since(m.since)
		m.bytes += allocatedBytes() - m.bytesSince
		m.on = false
	}
}

// ResetTimer also forgets the metrics, and leaves the timer on or off.
func (b *B) ResetTimer() {
	wasOn := b.meter.on
	b.meter, b.metrics = meter{}, nil
	if wasOn {
		b.StartTimer()
	}
}

func (b *B) Elapsed() time.Duration {
	if b.meter.on {
		return b.meter.time + time.Since(b.meter.since)
	}
	return b.meter.time
}

func (b *B) SetBytes(n int64) { b.bytes = n }

func (b *B) ReportAllocs() { b.showsMemory = true }

func (b *B) ReportMetric(n float64, unit string) {
	if unit == "" || strings.ContainsFunc(unit, unicode.IsSpace) {
		panic("testing: a metric's unit must be one word")
	}
	if b.metrics == nil {
		b.metrics = map[string]float64{}
	}
	b.metrics[unit] = n
}

func (b *B) SetParallelism(p int) {
	if p > 0 {
		b.parallelism = p
	}
}

// PB hands iterations to one goroutine of RunParallel.
type PB struct {
	unclaimed    *atomic.Int64
	batch, owned int64
}

// Next claims iterations in batches, so that the shared counter is not what gets measured.
func (pb *PB) Next() bool {
	if pb.owned <= 0 {
		pb.owned = min(pb.batch, pb.unclaimed.Add(-pb.batch)+pb.batch)
	}
	pb.owned--
	return pb.owned >= 0
}

// RunParallel shares b.N iterations among GOMAXPROCS goroutines, times the parallelism.
func (b *B) RunParallel(body func(*PB)) {
	var unclaimed atomic.Int64
	unclaimed.Store(int64(b.N))
	var group sync.WaitGroup
	for range b.parallelism * runtime.GOMAXPROCS(0) {
		group.Go(func() { body(&PB{unclaimed: &unclaimed, batch: int64(b.N/1000 + 1)}) })
	}
	group.Wait()
	if unclaimed.Load() > 0 && !b.Failed() {
		b.Fatal("the body of RunParallel returned before PB.Next returned false")
	}
}
