// Models with 10,000 goroutines alive at once.
package crowd

import (
	"sync"
	"testing"
	"testing/weave"
)

func crowd(t *testing.T, prepare func() (work func())) {
	weave.Test(t, func() {
		var wg sync.WaitGroup
		start, work := make(chan struct{}), prepare()
		for range 10_000 {
			wg.Go(func() {
				<-start
				work()
			})
		}
		close(start)
		wg.Wait()
	})
}

func TestIndependent(t *testing.T) { crowd(t, func() func() { return func() {} }) }

// Each goroutine comes after all that had the lock before it.
func TestOneLock(t *testing.T) {
	crowd(t, func() func() {
		var mu sync.Mutex
		count := 0
		return func() {
			mu.Lock()
			count++
			mu.Unlock()
		}
	})
}
