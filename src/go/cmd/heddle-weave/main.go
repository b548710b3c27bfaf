// Command heddle-weave prepares a build for weave. It takes one JSON request, runs
// in the user's folder, and prints how to call the go command. doc/weave-internals.md has the fields.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/tools/go/packages"

	"heddle/toolchain"
	"heddle/weave/instrument"
	"heddle/weave/shadow"
)

type request struct {
	DataDir    string   `json:"data_dir"`
	CacheDir   string   `json:"cache_dir"`
	Explore    bool     `json:"explore"`
	Patterns   []string `json:"patterns"`
	BuildFlags []string `json:"build_flags"`
}

type reply struct {
	Go       string   `json:"go"`
	Root     string   `json:"goroot"`
	Overlay  string   `json:"overlay,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// The request is an argument, so that a rebuilt program can be given it again.
func main() {
	var asked request
	if len(os.Args) != 2 || json.Unmarshal([]byte(os.Args[1]), &asked) != nil {
		fail(fmt.Errorf("usage: heddle-weave REQUEST"))
	}
	answer, err := prepare(asked)
	if err != nil {
		fail(err)
	}
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		fail(err)
	}
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(2)
}

func prepare(asked request) (*reply, error) {
	g, err := toolchain.Find(toolchain.Options{})
	if err != nil {
		return nil, err
	}
	g.Root = shadow.Origin(g.Root)
	kind := shadow.Plain
	if asked.Explore {
		kind = shadow.Scheduled
	}
	if asked.Explore && g.Outdates() {
		rebuilt, err := g.Rebuild(filepath.Join(asked.DataDir, "src", "go"), "./cmd/heddle-weave")
		if err != nil {
			return nil, err
		}
		return nil, syscall.Exec(rebuilt, os.Args, os.Environ())
	}
	answer := &reply{Go: filepath.Join(g.Root, "bin", "go")}
	answer.Root, err = shadow.Make(g, kind, asked.DataDir, filepath.Join(asked.CacheDir, "goroot"))
	if err != nil || !asked.Explore {
		return answer, err
	}

	// go/packages runs whichever go is first on the path.
	os.Setenv("PATH", filepath.Dir(answer.Go)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	environment := append(os.Environ(), "GOROOT="+answer.Root, "GOTOOLCHAIN=local", "GOPACKAGESDRIVER=off")
	result, err := instrument.Tests(packages.Config{Env: environment, BuildFlags: asked.BuildFlags}, asked.Patterns)
	if err != nil {
		return nil, err
	}
	answer.Warnings = result.Warnings
	answer.Overlay, err = saveOverlay(filepath.Join(asked.CacheDir, "instrumented"), result.Files)
	return answer, err
}

func saveOverlay(dir string, files map[string][]byte) (string, error) {
	replace := map[string]string{}
	for path, text := range files {
		var err error
		if replace[path], err = save(dir, filepath.Base(path), text); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	return save(dir, "overlay.json", overlay)
}

// save names a file after its content, so that it never changes under a build.
func save(dir, name string, content []byte) (string, error) {
	digest := sha256.Sum256(content)
	path := filepath.Join(dir, fmt.Sprintf("%x-%s", digest[:12], name))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	staging := fmt.Sprintf("%s.%d", path, os.Getpid())
	if err := os.WriteFile(staging, content, 0o600); err != nil {
		return "", err
	}
	return path, os.Rename(staging, path)
}
