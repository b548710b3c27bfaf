//go:build heddle

package synctest

import "unsafe"

// A goroutine in a bubble never gets as far as the code that asks: weave's hooks take its calls.
func IsInBubble() bool { return false }

func associate(unsafe.Pointer) int     { return int(Unbubbled) }
func disassociate(unsafe.Pointer)      {}
func isAssociated(unsafe.Pointer) bool { return false }

// Settle is set by testing/synctest, which makes the only bubbles that there are.
var Settle = func() { panic("goroutine is not in a bubble") }

func Wait() { Settle() }
