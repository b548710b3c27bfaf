// Command heddle-weave prepares a build for weave. Given a weave.Request as JSON, it prints
// a weave.Build. As "heddle-weave compile REAL ARGS" it is the compiler of a shadow GOROOT.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"heddle/toolchain"
	"heddle/weave"
	"heddle/weave/shadow"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(arguments []string) error {
	if len(arguments) == 3 && arguments[0] == "compile" && arguments[2] == "-V=full" {
		version, err := exec.Command(arguments[1], arguments[2]).Output()
		fmt.Println(shadow.MarkVersion(string(version)))
		return err
	}
	if len(arguments) > 2 && arguments[0] == "compile" {
		renamed, err := shadow.CompilerArguments(arguments[2:])
		if err != nil {
			return err
		}
		return syscall.Exec(arguments[1], append([]string{arguments[1]}, renamed...), os.Environ())
	}
	var asked weave.Request
	if len(arguments) != 1 || json.Unmarshal([]byte(arguments[0]), &asked) != nil {
		return errors.New("heddle-weave is run by heddle")
	}
	g, err := toolchain.Find(toolchain.Options{})
	if err != nil {
		return err
	}
	if g.Root = shadow.Origin(g.Root); asked.Explore && g.Outdates() {
		rebuilt, err := g.Rebuild(filepath.Join(asked.DataDir, "src", "go"), "./cmd/heddle-weave")
		if err != nil {
			return err
		}
		return syscall.Exec(rebuilt, os.Args, os.Environ())
	}
	build, err := weave.Prepare(g, asked)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(build)
}
