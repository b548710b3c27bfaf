//go:build heddle

package subtle

// The CLR cannot set arm64's mode for data-independent timing, and internal/cpu never reports it.

func setDITEnabled() bool { return false }
func setDITDisabled()     {}
