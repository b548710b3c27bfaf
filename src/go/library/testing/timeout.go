//go:build heddle

package testing

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// running holds the tests that a timeout would blame: not those that wait for their turn or for parallel subtests.
var running = struct {
	sync.Mutex
	tests map[*common]bool
}{tests: map[*common]bool{}}

// setRunning also keeps the test's clock.
func (c *common) setRunning(on bool) {
	running.Lock()
	defer running.Unlock()
	switch {
	case on:
		running.tests[c], c.started = true, time.Now()
	case running.tests[c]:
		delete(running.tests, c)
		c.elapsed += time.Since(c.started)
	}
}

func (c *common) isRunning() bool {
	running.Lock()
	defer running.Unlock()
	return running.tests[c]
}

func timeOut(limit time.Duration) {
	running.Lock() // for good: no test starts or ends from here on
	var blamed []*common
	for test := range running.tests {
		for ; test != nil; test = test.parent {
			if !test.silent && !slices.Contains(blamed, test) {
				blamed = append(blamed, test)
			}
		}
	}
	slices.SortFunc(blamed, func(a, b *common) int { return strings.Compare(a.name, b.name) })

	text := fmt.Sprintf("panic: test timed out after %v\n\trunning tests:\n", limit)
	for _, test := range blamed {
		text += "\t\t" + test.name + "\n"
	}
	print(text)
	printAllStacks()
	for _, test := range blamed {
		sendVerdict(test.record, "timeout", time.Since(test.started).Seconds())
	}
	sendVerdict(nil, "timeout", limit.Seconds())
	os.Exit(2)
}
