// The models of ../src/main.rs. loom allows five threads, so each thread repeats its operation.
package models

import (
	"flag"
	"sync"
	"sync/atomic"
	"testing"
	"testing/weave"
)

var (
	threads = flag.Int("threads", 4, "goroutines beside the root")
	repeats = flag.Int("repeats", 1, "operations of each")
)

func TestReaders(t *testing.T) {
	threads, repeats := *threads, int32(*repeats)
	weave.Test(t, func() {
		var x atomic.Int32
		for range threads {
			go func() {
				last := int32(0)
				for range repeats {
					seen := x.Load()
					if seen < last {
						t.Errorf("saw %d after %d", seen, last)
					}
					last = seen
				}
			}()
		}
		for value := range repeats {
			x.Store(value + 1)
		}
		weave.Wait()
	})
}

func TestLockers(t *testing.T) {
	threads, repeats := *threads, *repeats
	weave.Test(t, func() {
		var mu sync.Mutex
		count := 0
		for range threads {
			go func() {
				for range repeats {
					mu.Lock()
					count++
					mu.Unlock()
				}
			}()
		}
		if weave.Wait(); count != threads*repeats {
			t.Errorf("count = %d", count)
		}
	})
}
