//go:build heddle

package sync

// Idle is a word that matters only while goroutines wait for the mutex.
func (m *Mutex) Idle() *uint32 { return &m.sema }
