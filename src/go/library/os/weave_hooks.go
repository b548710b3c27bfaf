//go:build heddle

package os

import "internal/heddle/weave"

func inWeave() bool { return weave.InModel() }

// What a model prints belongs to one schedule's log, not to all of them at once.
//
//heddle:divert Write
func (f *File) weaveWrite(b []byte) (n int, err error) {
	weave.SetInModel(false)
	defer weave.SetInModel(true)
	isStandard := f != nil && (f.name == "/dev/stdout" || f.name == "/dev/stderr")
	if !isStandard {
		return f.Write(b)
	}
	weave.Current.Log(string(b))
	return len(b), nil
}

//heddle:divert nextRandom
func weaveNextRandom() (name string) {
	weave.Outside(func() { name = nextRandom() })
	return name
}
