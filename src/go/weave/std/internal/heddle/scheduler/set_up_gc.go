//go:build heddle

package scheduler

import (
	"runtime"
	"slices"
)

// A dependency that sets something up on first use does so in a process's first schedule only, where
// other steps may happen to order it. That shows as a write which the repeat of that schedule lacks.
var setUp struct {
	writers []uintptr // of the first
	isSeen  bool
}

func (r *run) noticeSetUp() {
	switch isRehearsal := r.script.flags&wantLog != 0; {
	case r.serial == r.first:
		if setUp.writers, setUp.isSeen = nil, false; isRehearsal {
			setUp.writers = r.asides.sharedWriters()
		}
	case isRehearsal && len(setUp.writers) > 0:
		again := r.asides.sharedWriters()
		setUp.isSeen = slices.ContainsFunc(setUp.writers, func(pc uintptr) bool { return !slices.Contains(again, pc) })
		setUp.writers = nil
	}
	if setUp.isSeen {
		r.notes |= ruleFresh
	}
}

// sharedWriters lists the places outside the standard library that wrote what two goroutines used.
func (a *asides) sharedWriters() (places []uintptr) {
	isKnown := map[uintptr]bool{}
	for _, e := range a.entries {
		if e.mode&writes == 0 || e.bytes&a.lines[e.line].shared == 0 || isKnown[e.pc] {
			continue
		}
		isKnown[e.pc] = true
		if frame, _ := runtime.CallersFrames([]uintptr{e.pc}).Next(); !isStandardCode(frame) && ownerOfFrame(frame) != plumbing {
			places = append(places, e.pc)
		}
	}
	return places
}
