package toolchain

import (
	"crypto/sha256"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Outdates reports whether g knows a newer language than the go/types in this program.
func (g *Go) Outdates() bool {
	return version.Compare(g.Language(), language(runtime.Version())) > 0
}

// Rebuild compiles this program's source, in moduleDir, with g, and returns the cached executable.
func (g *Go) Rebuild(moduleDir, mainPackage string) (string, error) {
	target, err := g.rebuiltPath()
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(target); err == nil {
		return target, nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(filepath.Dir(target), "building-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)

	built := filepath.Join(staging, "program")
	command := exec.Command(filepath.Join(g.Root, "bin", "go"), "build", "-buildvcs=false", "-o", built, mainPackage)
	command.Dir = moduleDir
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOROOT="+g.Root, "GOWORK=off", "GOFLAGS=-tags=",
		"GO111MODULE=on", "CGO_ENABLED=0", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("heddle was built with %s and cannot rebuild its converter with %s (%w: %s): build heddle with %[2]s",
			runtime.Version(), g.Version, err, output)
	}
	return target, os.Rename(built, target)
}

func (g *Go) rebuiltPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256(append(content, g.Version...))
	return filepath.Join(cache, "heddle", "converters", fmt.Sprintf("%s-%x", g.Language(), digest[:12])), nil
}
