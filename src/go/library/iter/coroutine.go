//go:build heddle

package iter

// Declared again without their links to Go's runtime.

func newcoro(body func(*coro)) *coro
func coroswitch(c *coro)
