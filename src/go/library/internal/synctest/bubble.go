//go:build heddle

package synctest

// Run has no companion, so no bubble ever starts.
func IsInBubble() bool { return false }
