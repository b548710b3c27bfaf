package emit

import "go/types"

// A slice of elements of size zero can be longer than any CLR array, so its operations go through GoEmptySlice.

func isEmptySlice(t types.Type) bool {
	return isSlice(t) && sizeOf(elementOf(t)) == 0
}

// sliceOperand is a value to measure, index or cut.
func sliceOperand(value *expression) string {
	if isEmptySlice(value.t) {
		return call("GoEmptySlice.Of", value.exact())
	}
	return value.operand()
}
