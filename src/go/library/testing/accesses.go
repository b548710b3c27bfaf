//go:build heddle

package testing

import (
	"internal/testlog"
	"os"
	"strings"
)

// An accessLog lists the files and variables that tests look at, in the form that -test.testlogfile asks for.
type accessLog struct{ file *os.File }

func startAccessLog(name string) error {
	if name == "" || testlog.Logger() != nil {
		return nil
	}
	file, err := os.Create(name)
	if err == nil {
		_, err = file.WriteString("# test log\n")
		testlog.SetLogger(accessLog{file})
	}
	return err
}

func (l accessLog) Getenv(key string) { l.record("getenv", key) }
func (l accessLog) Stat(name string)  { l.record("stat", name) }
func (l accessLog) Open(name string)  { l.record("open", name) }
func (l accessLog) Chdir(name string) { l.record("chdir", name) }

func (l accessLog) record(operation, name string) {
	if name != "" && !strings.Contains(name, "\n") {
		l.file.WriteString(operation + " " + name + "\n")
	}
}
