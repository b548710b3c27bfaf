//go:build heddle

package scheduler

import (
	"runtime"
	"strings"
)

// The CLR tells neither who started a thread nor where a running one is.

func hasOutsiders() bool { return false }

func stuckStack() string { return "" }

func isStandard(file string) bool {
	return strings.HasPrefix(file, runtime.GOROOT()) || strings.HasPrefix(file, "internal/")
}
