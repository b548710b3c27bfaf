//go:build heddle

package testing

import (
	"io"
	"os"
	"slices"
	"strings"
)

// InternalExample registers an example with the host.
type InternalExample struct {
	Name      string
	F         func()
	Output    string
	Unordered bool
}

func (s *session) runExamples(examples []InternalExample) bool {
	return len(examples) == 0 || s.runRound(s.testFilter(), nil, func(root *common) {
		for _, example := range examples {
			// Unlike tests, examples all run under -test.failfast.
			if runs, _ := root.round.filter.selects(example.Name); runs {
				t := &T{}
				t.prepare(example.Name, root, root.round)
				root.await(t, example.check)
			}
		}
	})
}

func (e InternalExample) check(t *T) {
	printed, err := captureStdout(e.F)
	if err != nil {
		t.Fatal("cannot capture the example's output:", err)
	}
	got, want := strings.TrimSpace(printed), strings.TrimSpace(e.Output)
	matches, heading := got == want, "want:"
	if e.Unordered {
		matches, heading = slices.Equal(sortedLines(got), sortedLines(want)), "want (unordered):"
	}
	if !matches {
		t.round.report.output(&t.common, "got:\n"+got+"\n"+heading+"\n"+want+"\n", "", 0)
		t.Fail()
	}
}

func sortedLines(text string) []string {
	lines := strings.Split(text, "\n")
	slices.Sort(lines)
	return lines
}

// captureStdout swaps os.Stdout for a pipe, so it misses and catches the same writes as go test does.
func captureStdout(f func()) (string, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return "", err
	}
	var printed []byte
	drained := make(chan error, 1)
	go func() {
		defer reader.Close()
		var err error
		printed, err = io.ReadAll(reader)
		drained <- err
	}()
	func() {
		defer writer.Close()
		defer func(original *os.File) { os.Stdout = original }(os.Stdout)
		os.Stdout = writer
		f()
	}()
	err = <-drained
	return string(printed), err
}
