//go:build heddle

package maps

import "internal/race"

// weaveOffset moves the place at which a range starts, if the search wants another order.
func weaveOffset(m *Map) uint64 {
	if race.WeaveMapOffset == nil || m.used < 2 {
		return 0
	}
	return race.WeaveMapOffset(m.used)
}
