//go:build heddle

package weave

import "testing"

// An ordinary build has this file in place of the scheduler.

func searching() bool { return false }

func explore(*testing.T, func()) { panic("weave: this test was built without -weave") }

func join() { panic("weave.Wait called outside weave.Test") }

func background(start func()) { start() }
