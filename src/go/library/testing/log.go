//go:build heddle

package testing

import (
	"io"
	"strconv"
	"strings"
)

const indent = "    "

// A log is the text of a test that has not been reported yet.
type log struct {
	partialLine string
	held        []byte // the text reporter's, until the verdict
}

func indented(lines string) string {
	return indent + strings.ReplaceAll(strings.TrimSuffix(lines, "\n"), "\n", "\n"+indent) + "\n"
}

// listener returns the test whose log takes c's text: the nearest that has not ended.
func (c *common) listener(call string) *common {
	for test := c; test != nil; test = test.parent {
		if s := test.now(); s.unsupported || !s.ended {
			return test
		}
	}
	blameCrashOn(c.record)
	panic(call + " in goroutine after " + c.name + " has completed")
}

func (c *common) addLog(method, text string) {
	if c.allow(method); c.round == nil {
		return
	}
	listener := c.listener("Log")
	listener.flushPartialLine()
	file, line := callSite(c.record)
	if text = indented(text)[len(indent):]; file != "" {
		text = file + ":" + strconv.Itoa(line) + ": " + text
	}
	c.round.report.output(listener, indented(text), file[strings.LastIndexByte(file, '/')+1:], line)
}

func (c *common) flushPartialLine() {
	c.mutex.Lock()
	partial := c.log.partialLine
	c.log.partialLine = ""
	c.mutex.Unlock()
	if partial != "" {
		c.round.report.output(c, indented(partial), "", 0)
	}
}

// Output returns a writer into the test's log, which adds no source positions.
func (c *common) Output() io.Writer {
	if c.allow("Output"); c.round == nil {
		return io.Discard
	}
	return logWriter{c.listener("Output")}
}

type logWriter struct{ test *common }

func (w logWriter) Write(data []byte) (int, error) {
	c := w.test.listener("Write")
	c.mutex.Lock()
	text := c.log.partialLine + string(data)
	whole := strings.LastIndexByte(text, '\n') + 1
	c.log.partialLine = text[whole:]
	c.mutex.Unlock()
	if whole > 0 {
		c.round.report.output(c, indented(text[:whole]), "", 0)
	}
	return len(data), nil
}
