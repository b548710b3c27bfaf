//go:build heddle

package testing

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"unicode"
)

// directories are the folders that a test has asked for.
type directories struct {
	mutex     sync.Mutex
	temporary string // holds the numbered ones
	count     int

	artifactsOnce sync.Once
	artifacts     string
	artifactsErr  error
}

// folderName keeps as much of the test's name as is safe in a path and in a glob.
func (c *common) folderName() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune(" !#$%&()+,-.=@^_{}~", r) {
			return r
		}
		return -1
	}, c.name[:min(64, len(c.name))])
}

// TempDir returns a new folder, which a cleanup removes.
func (c *common) TempDir() string {
	c.allow("TempDir")
	dir, err := c.newTempDir()
	if err != nil {
		c.Fatal("TempDir:", err)
	}
	return dir
}

func (c *common) newTempDir() (string, error) {
	c.dirs.mutex.Lock()
	defer c.dirs.mutex.Unlock()
	if _, err := os.Stat(c.dirs.temporary); err != nil { // it was never made, or its cleanup has run
		parent, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), c.folderName())
		if err != nil {
			return "", err
		}
		c.dirs.temporary = parent
		c.Cleanup(func() {
			if err := os.RemoveAll(parent); err != nil {
				c.Error("TempDir RemoveAll cleanup:", err)
			}
		})
	}
	c.dirs.count++
	dir := fmt.Sprintf("%s/%03d", c.dirs.temporary, c.dirs.count)
	return dir, os.Mkdir(dir, 0o777)
}

// ArtifactDir returns the test's one folder for files to keep. Without -test.artifacts it is temporary.
func (c *common) ArtifactDir() string {
	c.allow("ArtifactDir")
	c.dirs.artifactsOnce.Do(func() { c.dirs.artifacts, c.dirs.artifactsErr = c.newArtifactDir() })
	if c.dirs.artifactsErr != nil {
		c.Fatal("ArtifactDir:", c.dirs.artifactsErr)
	}
	return c.dirs.artifacts
}

func (c *common) newArtifactDir() (string, error) {
	if !options.artifacts {
		return c.newTempDir()
	}
	parent := options.outputDir + "/_artifacts"
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, c.folderName())
}

// Setenv sets a variable until the test's cleanups run.
func (c *common) Setenv(key, value string) {
	c.allow("Setenv")
	before, wasSet := os.LookupEnv(key)
	if err := os.Setenv(key, value); err != nil {
		c.Fatal("Setenv:", err)
	}
	c.Cleanup(func() {
		if wasSet {
			os.Setenv(key, before)
		} else {
			os.Unsetenv(key)
		}
	})
}

// Chdir changes the working directory, and PWD, until the test's cleanups run.
func (c *common) Chdir(dir string) {
	c.allow("Chdir")
	before, err := os.Open(".") // a descriptor still finds it after a rename
	if err == nil {
		err = os.Chdir(dir)
	}
	if err == nil && !strings.HasPrefix(dir, "/") {
		dir, err = os.Getwd()
	}
	if err != nil {
		c.Fatal("Chdir:", err)
	}
	c.Setenv("PWD", dir)
	c.Cleanup(func() {
		defer before.Close()
		if err := before.Chdir(); err != nil {
			panic("testing.Chdir: " + err.Error()) // later tests would run in the wrong place
		}
	})
}
