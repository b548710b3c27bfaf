//go:build heddle

//heddle:remove badSetPath

// Package url loses a declaration that only Go's linker reads.
package url
