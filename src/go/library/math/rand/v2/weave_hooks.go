//go:build heddle

package rand

import "internal/heddle/weave"

func inWeave() bool { return weave.InModel() }

// A draw from the global source is a choice of the search.
//
//heddle:intercept uint64n
func (r *Rand) weaveUint64n(n uint64) (value uint64, isChoice bool) {
	if r != globalRand {
		return 0, false
	}
	return weave.Current.Random(n), true
}

//heddle:divert Uint64
func (runtimeSource) weaveUint64() uint64 { return weave.Current.Random(0) }
