//go:build heddle

package weave

import (
	"internal/heddle/scheduler"
	"testing"
)

func searching() bool { return scheduler.Searching() }

func explore(t *testing.T, model func()) { scheduler.Test(t, model, scheduler.Model) }

func join() { scheduler.Join() }

func background(start func()) { scheduler.Background(start) }
