//go:build heddle

package cgroup

import _ "unsafe"

//go:linkname throw runtime.fatal
func throw(cause string)
