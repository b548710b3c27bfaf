//go:build heddle

package testing

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

// A reporter is told what tests do.
type reporter interface {
	progress(c *common, action string) // run, pause or cont
	output(c *common, text, file string, line int)
	attr(c *common, key, value string)
	verdict(c *common, action string)
	summary(action string, elapsed time.Duration)
}

var startingStdout = os.Stdout

// newReporter prints text for a test that has swapped os.Stdout to read the report of a nested run.
func newReporter() reporter {
	if sendsEvents() && (os.Stdout == startingStdout || !isInTest()) {
		return eventReporter{}
	}
	return &textReporter{out: os.Stdout, verbose: Verbose()}
}

type eventReporter struct{}

func (eventReporter) progress(c *common, action string) { sendAction(c.record, action) }

func (eventReporter) output(c *common, text, file string, line int) {
	sendOutput(c.record, text, file, line)
}

func (eventReporter) attr(c *common, key, value string) { sendAttr(c.record, key, value) }

func (eventReporter) verdict(c *common, action string) {
	sendVerdict(c.record, action, c.elapsed.Seconds())
}

func (eventReporter) summary(action string, elapsed time.Duration) {
	sendVerdict(nil, action, elapsed.Seconds())
}

// A textReporter prints as a Go test binary does, which is what a test that runs its own executable expects.
type textReporter struct {
	out     io.Writer
	verbose bool

	mutex   sync.Mutex
	speaker string // the test that the last heading named
}

func (r *textReporter) heading(word string, c *common, rest string) {
	if r.verbose {
		fmt.Fprintf(r.out, "=== %-5s %s%s\n", word, c.name, rest)
		r.speaker = c.name
	}
}

func (r *textReporter) progress(c *common, action string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.heading(strings.ToUpper(action), c, "")
}

func (r *textReporter) attr(c *common, key, value string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.heading("ATTR", c, " "+key+" "+value)
}

func (r *textReporter) output(c *common, text, _ string, _ int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.verbose {
		c.log.held = append(c.log.held, text...)
		return
	}
	if r.speaker != c.name {
		r.heading("NAME", c, "")
	}
	io.WriteString(r.out, text)
}

// verdict holds a subtest's lines back, to print them under its parent's.
func (r *textReporter) verdict(c *common, action string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.verbose && action != "fail" {
		return
	}
	text := fmt.Sprintf("--- %s: %s (%.2fs)\n%s", strings.ToUpper(action), c.name, c.elapsed.Seconds(), c.log.held)
	if c.parent.silent {
		io.WriteString(r.out, text)
	} else {
		c.parent.log.held = append(c.parent.log.held, indented(text)...)
	}
}

func (r *textReporter) summary(action string, _ time.Duration) {
	fmt.Fprintln(r.out, strings.ToUpper(action))
}
