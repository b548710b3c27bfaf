//go:build heddle

package testing

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"unicode"
)

// TB is what T, B and F share.
type TB interface {
	ArtifactDir() string
	Attr(key, value string)
	Chdir(dir string)
	Cleanup(func())
	Context() context.Context
	Error(args ...any)
	Errorf(format string, args ...any)
	Fail()
	FailNow()
	Failed() bool
	Fatal(args ...any)
	Fatalf(format string, args ...any)
	Helper()
	Log(args ...any)
	Logf(format string, args ...any)
	Name() string
	Output() io.Writer
	Setenv(key, value string)
	Skip(args ...any)
	SkipNow()
	Skipf(format string, args ...any)
	Skipped() bool
	TempDir() string

	private()
}

func (c *common) private() {}

// allow panics if method is called on an F while its fuzz target runs.
func (c *common) allow(method string) {
	if c.now().inFuzzTarget {
		panic("testing: f." + method + " was called inside the fuzz target, use t." + method + " instead")
	}
}

func (c *common) Name() string { return c.name }

func (c *common) Failed() bool { return c.now().failed }

func (c *common) Skipped() bool {
	c.allow("Skipped")
	return c.now().skipped
}

func (c *common) Context() context.Context {
	c.allow("Context")
	return c.ctx
}

func (c *common) Helper() {
	c.allow("Helper")
	markHelper(c.record)
}

func (c *common) Cleanup(f func()) {
	c.allow("Cleanup")
	added := cleanup{f, currentStack()}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.cleanups = append(c.cleanups, added)
}

func (c *common) Fail() {
	c.allow("Fail")
	if c.markFailed(); c.round != nil {
		noteFailure(c.record)
	}
	if s := c.now(); s.ended && !s.unsupported {
		blameCrashOn(c.record)
		panic("Fail in goroutine after " + c.name + " has completed")
	}
}

func (c *common) FailNow() {
	c.allow("FailNow")
	c.Fail()
	c.exit("FailNow")
}

func (c *common) SkipNow() {
	c.allow("SkipNow")
	c.update(func(s *state) { s.skipped = true })
	c.exit("SkipNow")
}

// exit ends the calling goroutine, which has to be the test's own.
func (c *common) exit(method string) {
	if c.round != nil && !stops(c.record, method) {
		return
	}
	if s := c.update(func(s *state) { s.stopped = true }); !isEntered(c.record) && !s.unsupported {
		reason := method + " was called on " + c.name + " from a goroutine other than the one that runs it"
		sendReason(c.record, "infrastructure-error", reason)
		c.markFailed()
		c.addLog("Log", reason)
	}
	runtime.Goexit()
}

func (c *common) Log(args ...any) { c.addLog("Log", fmt.Sprintln(args...)) }

func (c *common) Logf(format string, args ...any) { c.addLog("Logf", fmt.Sprintf(format, args...)) }

func (c *common) Error(args ...any) {
	c.addLog("Error", fmt.Sprintln(args...))
	c.Fail()
}

func (c *common) Errorf(format string, args ...any) {
	c.addLog("Errorf", fmt.Sprintf(format, args...))
	c.Fail()
}

func (c *common) Fatal(args ...any) {
	c.addLog("Fatal", fmt.Sprintln(args...))
	c.FailNow()
}

func (c *common) Fatalf(format string, args ...any) {
	c.addLog("Fatalf", fmt.Sprintf(format, args...))
	c.FailNow()
}

func (c *common) Skip(args ...any) {
	c.addLog("Skip", fmt.Sprintln(args...))
	c.SkipNow()
}

func (c *common) Skipf(format string, args ...any) {
	c.addLog("Skipf", fmt.Sprintf(format, args...))
	c.SkipNow()
}

func (c *common) Attr(key, value string) {
	switch {
	case strings.ContainsFunc(key, unicode.IsSpace):
		c.Errorf("the attribute key %q has white space in it", key)
	case strings.ContainsAny(value, "\r\n"):
		c.Errorf("the attribute value %q has a line break in it", value)
	case c.round != nil:
		c.round.report.attr(c, key, value)
	}
}
