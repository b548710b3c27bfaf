//go:build heddle

// The CLR has raised the limit on open files already.
//heddle:remove rlimit.go:init

package syscall

import _ "unsafe"

//go:linkname runtime_envs runtime.environ
func runtime_envs() []string

//go:linkname Exit runtime.exit
func Exit(code int)

//go:linkname setGodebug runtime.setGodebug
func setGodebug(text string)

//go:linkname hasHost runtime.hasHost
func hasHost() bool

//go:linkname unsupported runtime.unsupported
func unsupported(what string)

func runtimeSetenv(k, v string) {
	if k == "GODEBUG" {
		setGodebug(v)
	}
}

func runtimeUnsetenv(k string)       { runtimeSetenv(k, "") }
func runtimeClearenv(map[string]int) { setGodebug("") }

func Getpagesize() int
