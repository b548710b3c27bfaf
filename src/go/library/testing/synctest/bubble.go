//go:build heddle

//heddle:remove testingSynctestTest

package synctest

import (
	"internal/heddle/scheduler"
	bubbles "internal/synctest"
	"testing"
)

// Converted code has no bubbles of the runtime's. weave's scheduler runs the body, once unless
// there is a search.

func Test(t *testing.T, f func(*testing.T)) {
	scheduler.Test(t, func() { f(t) }, scheduler.Bubble)
}

func Wait() { scheduler.Settle() }

func init() { bubbles.Settle = Wait }
