//go:build heddle

package synctest

// A goroutine in a bubble never gets as far as the code that asks: weave's hooks take its calls.
func IsInBubble() bool { return false }
