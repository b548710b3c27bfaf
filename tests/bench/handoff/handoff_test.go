package handoff

import "testing"

const (
	goroutines = 6
	handOffs   = 1_000_000
)

// TestRing passes a count round a ring of unbuffered channels.
func TestRing(t *testing.T) {
	first := make(chan int)
	last := first
	for range goroutines - 1 {
		from, to := last, make(chan int)
		go func() {
			defer close(to)
			for count := range from {
				to <- count + 1
			}
		}()
		last = to
	}
	defer close(first)
	count := 0
	for count < handOffs {
		first <- count + 1
		count = <-last
	}
	if count%goroutines != 0 {
		t.Error("a hand-off was lost:", count)
	}
}

// TestFan has three senders and three receivers on one unbuffered channel.
func TestFan(t *testing.T) {
	const each = handOffs / (goroutines / 2)
	shared, sums := make(chan int), make(chan int)
	for range goroutines / 2 {
		go func() {
			for range each {
				shared <- 1
			}
		}()
		go func() {
			sum := 0
			for range each {
				sum += <-shared
			}
			sums <- sum
		}()
	}
	for range goroutines / 2 {
		if sum := <-sums; sum != each {
			t.Error("a hand-off was lost:", sum)
		}
	}
}
