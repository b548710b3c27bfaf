//go:build heddle

package synctest

import (
	"internal/heddle/scheduler"
	"testing"
)

func inWeave() bool { return scheduler.Searching() }

//heddle:divert Test
func weaveTest(t *testing.T, f func(*testing.T)) {
	scheduler.Test(t, func() { f(t) }, scheduler.Bubble)
}

//heddle:divert Wait
func weaveWait() { scheduler.Settle() }
