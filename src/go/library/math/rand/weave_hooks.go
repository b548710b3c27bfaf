//go:build heddle

package rand

import "internal/heddle/weave"

func inWeave() bool { return weave.InModel() }

// weaveBelow makes a choice of the search out of a draw from the global source.
// Any other source may be the user's own code, which has to stay in the model.
func (r *Rand) weaveBelow(n int64) (value int64, isChoice bool) {
	if n <= 0 {
		return 0, false
	}
	if _, isGlobal := r.src.(*runtimeSource); !isGlobal {
		return 0, false
	}
	return int64(weave.Current.Random(uint64(n))), true
}

//heddle:intercept Int63n
func (r *Rand) weaveInt63n(n int64) (int64, bool) { return r.weaveBelow(n) }

//heddle:intercept Int31n int31n
func (r *Rand) weaveInt31n(n int32) (int32, bool) {
	value, isChoice := r.weaveBelow(int64(n))
	return int32(value), isChoice
}

//heddle:divert Int63
func (*runtimeSource) weaveInt63() int64 { return int64(weave.Current.Random(0) >> 1) }

//heddle:divert Uint64
func (*runtimeSource) weaveUint64() uint64 { return weave.Current.Random(0) }

// The real one would hold a real lock across steps.
//
//heddle:divert read
func (s *runtimeSource) weaveRead(p []byte, _ *int64, _ *int8) (int, error) {
	var value int64
	var position int8
	return read(p, s, &value, &position)
}
