//go:build heddle

package synctest

import (
	"testing"
	_ "unsafe" // for go:linkname
)

//go:linkname testingSynctestTest testing.runInBubble
func testingSynctestTest(t *testing.T, f func(*testing.T)) bool
