//go:build heddle

package scheduler

import (
	"errors"
	"internal/heddle/weave"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
)

// A test program that is run directly with WEAVE_REPLAY, as under a debugger, starts the search
// as its child.
func attach() *link {
	if os.Getenv("WEAVE_REPLAY") == "" {
		return nil
	}
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	self, errSelf := os.Executable()
	if err = errors.Join(err, errSelf); err == nil {
		_, err = syscall.ForkExec(findHeddle(), append([]string{"heddle", "search", self}, os.Args[1:]...), &syscall.ProcAttr{
			Env: append(os.Environ(), "HEDDLE_WEAVE_ATTACHED=1"), Files: []uintptr{0, 1, 2, uintptr(ends[1])}})
	}
	if err != nil {
		os.Stderr.WriteString("weave: WEAVE_REPLAY needs heddle on PATH, which cannot be run: " + err.Error() + "\n")
		os.Exit(2)
	}
	syscall.Close(ends[1])
	l := newLink(ends[0])
	l.isAttached = true
	return l
}

// That which built the program comes first.
func findHeddle() string {
	places := []string{builtBy}
	for folder := range strings.SplitSeq(os.Getenv("PATH"), ":") {
		if strings.HasPrefix(folder, "/") {
			places = append(places, folder+"/heddle")
		}
	}
	for _, place := range places {
		if info, err := os.Stat(place); err == nil && info.Mode().IsRegular() {
			return place
		}
	}
	return builtBy
}

// awaitGreeting reads what a parent would have put in HEDDLE_WEAVE_DEPTH.
func (l *link) awaitGreeting() int {
	l.unread = l.in[:4]
	if _, err := io.ReadFull(l.socket, l.unread); err != nil {
		os.Exit(2) // the search has said why
	}
	return l.number()
}

func missedReplay() bool {
	if !hasReported {
		os.Stderr.WriteString("weave: nothing was replayed: no test that ran has the seed's model\n")
	}
	return !hasReported
}

// pause stops in a debugger, if there is one.
func pause() {
	weave.Outside(func() {
		if status, _ := os.ReadFile("/proc/self/status"); !strings.Contains(string(status), "TracerPid:\t0\n") {
			runtime.Breakpoint()
		}
	})
}
