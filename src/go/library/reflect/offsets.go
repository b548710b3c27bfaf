//go:build heddle

package reflect

// storedOffsetFrom translates an offset that converted code adds to v's address, or to the address that v holds.
// The converter calls it by name.
func storedOffsetFrom(v Value, held bool, offset int) int {
	switch {
	case !held:
		return v.typ_.StoredOffset(offset)
	case v.kind() == Pointer || v.kind() == Slice && offset != 0:
		return v.typ_.Elem().StoredOffset(offset)
	}
	return offset
}
