//go:build heddle

package testenv

// What the go command builds is not the converted code, so a pass that rests on it would prove nothing,
// and a skip would hide that the Go side ran. Such a test is unsupported. It goes on, so that it can be waived.

const usesToolchain = "go-toolchain: the test runs the go command, which builds Go and not the converted code"

func markUnsupported(reason string)

func HasGoBuild() bool {
	markUnsupported(usesToolchain)
	return tryGoBuild() == nil
}

func HasCGO() bool {
	markUnsupported(usesToolchain)
	return hasCgo()
}
