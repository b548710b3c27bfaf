#!/usr/bin/env bash
# Corners of Go where C# does something else by nature. Each is right, or stops with its cause.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

copy_fixture semantics
module=example.test/semantics
batch ./...
validated() { equal "$(status_of "$module/$1")" validated; }
check "calls and built-in functions run from left to right" validated lenorder
check "arrays that overlap are copied whole" validated overlap
check "zeros that are appended or returned need no variable" validated zeros
check "a switch on strings compares their bytes" validated switches
check "method expressions have Go's names" validated funcnames
check "range-over-func loops defer and panic as in Go" validated rangedefer
check "maps refuse keys, and change while ranged over, as in Go" validated floatkeys
check "unexported methods belong to their packages" validated sealed
check "messages, stacks and recover are Go's" validated messages
check "unsafe code sees Go's layout" validated unsafety
check "map order varies" validated maporder

stops() {
	equal "$(verdict $module/refused "$1" go)/$(verdict $module/refused "$1" cs)" pass/unsupported &&
		contains "$(test_field $module/refused "$1" '.cs | tostring')" "$2"
}
check "a kept pointer to a string's words stops" stops TestKeptHeader "an unsafe conversion to *[2]uintptr"
check "the bytes of a struct with pointers stop" stops TestBytesOfStruct "an unsafe conversion to []byte"
check "a variable that assembly fills stops" stops TestAssemblyData "the value of answer is in data.s"
check "a variable linked to an importer's has its value" equal "$(verdict $module/refused TestLinkedVariable cs)" pass
check "a slice over a far mapping stops" stops TestSliceOverFarMapping "memory that Go did not allocate"

order() {
	HEDDLE_MAP_SEED=$1 batch --side cs --run TestLogsOrder ./maporder
	log_of $module/maporder TestLogsOrder cs
}
seeded=$(order 7)
check "the orders are logged" contains "$seeded" " 39"
check "a seed gives the same map orders again" equal "$(order 7)" "$seeded"
check "and another seed gives others" not equal "$(order 8)" "$seeded"
check "Go code does not see the seed" not contains "$seeded" "sees the seed"
