//go:build heddle

package testing

// tRunner has the name and file at which assertion libraries stop walking up the stack.
//
//go:noinline
func tRunner(t *T, f func(*T)) {
	f(t)
}
