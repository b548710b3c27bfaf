// Command heddle-go loads and converts Go packages for heddle. doc/protocols.md describes its requests and replies.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"

	"heddle/convert"
	"heddle/measure"
	"heddle/toolchain"
)

// A request holds the fields of every command.
type request struct {
	toolchain.Options
	DataDir     string        `json:"data_dir"`
	Patterns    []string      `json:"patterns"`
	Ldflags     []string      `json:"ldflags"`
	Instantiate string        `json:"instantiate"`
	Tests       bool          `json:"tests"`
	Convertible bool          `json:"convertible"`
	Jobs        []convert.Job `json:"jobs"`
	WeaveHelper string        `json:"weave_helper"`
	WeaveCache  string        `json:"weave_cache"`

	Covered    []measure.File `json:"covered"`
	GoRuns     measure.Runs   `json:"go_runs"`
	CSharpRuns measure.Runs   `json:"cs_runs"`
}

var commands = map[string]func(*request, *toolchain.Go) error{
	"plan":    runPlan,
	"convert": runConvert,

	"functions":  runFunctions,
	"statistics": runStatistics,
}

func main() {
	// Nearly all that is allocated stays in use, so collecting often only costs time.
	debug.SetGCPercent(400)
	err := run(os.Args[1:])
	if rebuilt, ok := err.(*exec.ExitError); ok {
		os.Exit(rebuilt.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, strings.Join(strings.Fields(err.Error()), " "))
		os.Exit(2)
	}
}

func run(arguments []string) error {
	if len(arguments) != 1 || commands[arguments[0]] == nil {
		return errors.New("usage: heddle-go plan|convert|functions|statistics <REQUEST")
	}
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return fmt.Errorf("cannot read the request: %w", err)
	}
	if r.DataDir, err = filepath.Abs(r.DataDir); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(r.DataDir, "runtime-cs")); err != nil {
		return fmt.Errorf("heddle's data folder is incomplete: %w", err)
	}
	g, err := toolchain.Find(r.Options)
	if err != nil {
		return err
	}
	if g.Outdates() {
		return runRebuilt(g, r.DataDir, arguments[0], text)
	}
	return commands[arguments[0]](&r, g)
}

// runRebuilt hands the request to a heddle-go whose parser and type checker are those of the user's Go.
func runRebuilt(g *toolchain.Go, dataDir, name string, request []byte) error {
	rebuilt, err := g.Rebuild(filepath.Join(dataDir, "src", "go"), "./cmd/heddle-go")
	if err != nil {
		return err
	}
	command := exec.Command(rebuilt, name)
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(request), os.Stdout, os.Stderr
	return command.Run()
}

var replyMutex sync.Mutex

// reply prints one line of JSON.
func reply(value any) error {
	replyMutex.Lock()
	defer replyMutex.Unlock()
	return json.NewEncoder(os.Stdout).Encode(value)
}
