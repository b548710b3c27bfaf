//go:build heddle

//heddle:replace

// Package runtime is the part of Go's runtime API that the CLR can honour.
// What it cannot is left undeclared, so that code which needs it is reported and never misled.
package runtime

import (
	"internal/goarch"
	"internal/goos"
)

const (
	GOOS     = goos.GOOS
	GOARCH   = goarch.GOARCH
	Compiler = "gc" // whose behaviour converted code follows
)

var (
	environment = startingEnvironment()
	root        = startingValue("GOROOT")
	godebugText = startingValue("GODEBUG")
)

func GOROOT() string {
	if root != "" {
		return root
	}
	return startingValue("HEDDLE_GOROOT") // not baked in, so that the output holds no path
}

func Version() string { return "$GOVERSION" }

func startingValue(name string) string {
	for _, entry := range environment {
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:]
		}
	}
	return ""
}

// godebug returns one setting: from GODEBUG, or else from the defaults of the main module.
func godebug(name string) string {
	lock()
	text := godebugText
	unlock()
	if value, found := lastSetting(text, name); found {
		return value
	}
	value, _ := lastSetting(defaultGodebug(), name)
	return value
}

func lastSetting(list, name string) (value string, found bool) {
	start := 0
	for end := 0; end <= len(list); end++ {
		if end < len(list) && list[end] != ',' {
			continue
		}
		if item := list[start:end]; len(item) > len(name) && item[len(name)] == '=' && item[:len(name)] == name {
			value, found = item[len(name)+1:], true
		}
		start = end + 1
	}
	return value, found
}

func setGodebug(text string) {
	lock()
	godebugText = text
	unlock()
}

func environ() []string { return append([]string(nil), environment...) }

// hasHost reports whether the code is a library of a .NET program.
func hasHost() bool

func startingEnvironment() []string
func defaultGodebug() string
func arguments() []string
func exit(status int)
func fatal(cause string)

// unsupported ends the calling goroutine, and marks its test as beyond heddle.
func unsupported(what string)

// Package time's tests ask.
var haveHighResSleep = true

// golang.org/x/sys/unix links to these two. It makes the system call when there is no quick way.

func vgetrandom([]byte, uint32) (ret int, supported bool) { return 0, false }

func getAuxv() []uintptr {
	raw := auxiliaryVector()
	words := make([]uintptr, len(raw)/goarch.PtrSize)
	for i := range len(words) * goarch.PtrSize {
		words[i/goarch.PtrSize] |= uintptr(raw[i]) << (i % goarch.PtrSize * 8)
	}
	return words[:max(0, len(words)-2)] // the last pair only ends the list
}

func auxiliaryVector() string

func nanotime() int64
func rand() uint64
