//go:build heddle

//heddle:remove tryGoBuild hasCgo goTool

package testenv

import "testing"

// What the go command builds is not the converted code, so a pass that rests on it would prove nothing,
// and a skip would hide that the Go side ran. Such a test is unsupported, and can be waived.

// abandon ends the calling goroutine, and marks its test as unsupported.
func abandon(reason string)

func HasGoBuild() bool {
	abandon("go-toolchain: the test runs the go command, which builds Go and not the converted code")
	return false
}

func MustHaveGoBuild(testing.TB) { HasGoBuild() }

func GoTool() (string, error) {
	HasGoBuild()
	return "", nil
}

func HasCGO() bool { return HasGoBuild() }
