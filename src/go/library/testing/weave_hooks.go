//go:build heddle

package testing

import (
	"context"
	"internal/heddle/weave"
	"io"
	"runtime"
	"strings"
	"time"
)

// In a model, every T speaks for the schedule that is running, and the real test is untouched.
// An ordinary test's model has Ts of its own.

func inWeave() bool { return weave.InModel() && !weave.IsOrdinary }

func weaveLog(text string, place func() string) {
	if weave.Current.WantsLog() {
		text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n    ")
		weave.Current.Log(place() + text + "\n")
	}
}

//heddle:divert Fail
func (c *common) weaveFail() { weave.Current.Fail() }

//heddle:divert FailNow
func (c *common) weaveFailNow() {
	weave.Current.Fail()
	runtime.Goexit()
}

//heddle:divert Failed
func (c *common) weaveFailed() bool { return weave.Current.Failed() }

//heddle:divert SkipNow
func (c *common) weaveSkipNow() {
	weave.Current.Skip()
	runtime.Goexit()
}

//heddle:divert Cleanup
func (c *common) weaveCleanup(f func()) { weave.Current.Cleanup(f) }

//heddle:divert Context
func (c *common) weaveContext() context.Context {
	return weave.Current.Context(func() (any, func()) {
		return context.WithCancel(context.Background())
	}).(context.Context)
}

type weaveWriter struct{}

func (weaveWriter) Write(text []byte) (int, error) {
	if weave.InModel() {
		weave.Current.Log(string(text))
	}
	return len(text), nil
}

//heddle:divert Output
func (c *common) weaveOutput() io.Writer { return weaveWriter{} }

//heddle:divert Run
func (t *T) weaveRun(string, func(*T)) bool {
	panic("testing: t.Run called inside synctest bubble")
}

//heddle:divert Deadline
func (t *T) weaveDeadline() (time.Time, bool) {
	panic("testing: t.Deadline called inside synctest bubble")
}

//heddle:divert Parallel
func (t *T) weaveParallel() {
	panic("testing: t.Parallel called inside synctest bubble")
}
