//go:build heddle

//heddle:remove badServeHTTP badRoundTrip

// Package http loses the declarations that only Go's linker reads.
package http
