//go:build heddle

//heddle:remove offsetLOONG64HasLSX offsetRISCV64HasV

package chacha8rand

func block(seed *[4]uint64, blocks *[32]uint64, counter uint32) { block_generic(seed, blocks, counter) }
