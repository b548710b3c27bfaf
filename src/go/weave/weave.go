// Package weave prepares a build in which weave can explore tests.
package weave

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"

	"heddle/toolchain"
	"heddle/weave/instrument"
	"heddle/weave/shadow"
)

// A Request is for tests of the packages in the current folder. Unless it explores, they only
// have to compile.
type Request struct {
	DataDir    string   `json:"data_dir"`
	CacheDir   string   `json:"cache_dir"`
	Helper     string   `json:"helper"` // heddle-weave
	Explore    bool     `json:"explore"`
	All        bool     `json:"all"` // ordinary tests are explored too
	Patterns   []string `json:"patterns"`
	BuildFlags []string `json:"build_flags"`
}

// A Build is how to call the go command.
type Build struct {
	Go       string   `json:"go"`
	Root     string   `json:"goroot"`
	Overlay  string   `json:"overlay,omitempty"`
	Warnings []string `json:"warnings,omitempty"`

	Instrumented map[string]string `json:"-"` // what the overlay says
}

// Prepare needs a go/types that knows g's language, if it explores.
func Prepare(g *toolchain.Go, asked Request) (*Build, error) {
	kind := shadow.Plain
	if asked.Explore {
		kind = shadow.Scheduled
	}
	root, err := shadow.Make(g, kind, asked.DataDir, filepath.Join(asked.CacheDir, "goroot"), asked.Helper)
	build := &Build{Go: filepath.Join(shadow.Origin(g.Root), "bin", "go"), Root: root, Instrumented: map[string]string{}}
	if err != nil || !asked.Explore {
		return build, err
	}

	// go/packages runs whichever go is first on the path.
	search := os.Getenv("PATH")
	defer os.Setenv("PATH", search)
	os.Setenv("PATH", filepath.Dir(build.Go)+string(filepath.ListSeparator)+search)
	environment := append(g.Env[:len(g.Env):len(g.Env)], "GOROOT="+root, "GOTOOLCHAIN=local")
	// The command line may have turned off one that GOFLAGS has.
	flags := append([]string{"-race=false", "-msan=false", "-asan=false"}, asked.BuildFlags...)
	result, err := instrument.Tests(packages.Config{Env: environment, BuildFlags: flags}, asked.Patterns, asked.All)
	if err != nil {
		return nil, err
	}
	build.Warnings = result.Warnings
	return build, build.saveOverlay(filepath.Join(asked.CacheDir, "instrumented"), result.Files)
}

func (b *Build) saveOverlay(dir string, files map[string][]byte) (err error) {
	for path, text := range files {
		if b.Instrumented[path], err = save(dir, filepath.Base(path), text); err != nil {
			return err
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": b.Instrumented})
	if err == nil {
		b.Overlay, err = save(dir, "overlay.json", overlay)
	}
	return err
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
