//go:build heddle

package maps

import (
	"internal/abi"
	"internal/race"
)

// weaveOffset moves the place at which a range starts, if the search wants another order.
func weaveOffset(m *Map) uint64 {
	if race.WeaveMapOffset == nil || m.used < 2 {
		return 0
	}
	if m.dirLen > 0 {
		return race.WeaveMapOffset(max(m.used, abi.MapGroupSlots+1))
	}
	// A small map is one group, in which deleting leaves gaps.
	group, slot := groupReference{m.dirPtr}, uintptr(0)
	for skipped := race.WeaveMapOffset(m.used); skipped > 0 && slot < abi.MapGroupSlots; slot++ {
		if group.ctrls().get(slot)&ctrlEmpty == 0 {
			skipped--
		}
	}
	return uint64(slot)
}
