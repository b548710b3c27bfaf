//go:build heddle

package scheduler

// In a model, the methods of testing.T come here, and speak for one schedule.

func (r *run) WantsLog() bool { return r.script.flags&(wantLog|wantTrace) != 0 && !r.dying }

func (r *run) Log(text string) {
	if !r.WantsLog() {
		return
	}
	r.log = append(r.log, text...)
	if r.trace != nil {
		r.trace.logged(text)
	}
}

// With no search, a test goes on after an error as it does in Go.
func (r *run) Fail() {
	if r.hasFailed = !r.dying || r.hasFailed; r.script.flags&unrecorded == 0 {
		r.stop(asserted, "")
	}
}

func (r *run) Failed() bool { return r.hasFailed }

// The other goroutines go on, or the search would not learn what they could have done first.
func (r *run) Skip() { r.hasSkipped = true }

func (r *run) Cleanup(f func()) { r.cleanups = append(r.cleanups, f) }

func (r *run) Context(create func() (any, func())) any {
	if r.context == nil {
		r.context, r.cancel = create()
		if r.isCleaning {
			r.cancel()
		}
	}
	return r.context
}

func (r *run) cleanUp() {
	if !r.isCleaning {
		if r.isCleaning = true; r.cancel != nil {
			r.Cleanup(r.cancel)
		}
	}
	if last := len(r.cleanups) - 1; last >= 0 {
		cleanup := r.cleanups[last]
		r.cleanups = r.cleanups[:last]
		defer r.cleanUp()
		r.protect(cleanup)
	}
}

func (r *run) Network(create func() any) any {
	if r.network == nil {
		r.network = create()
	}
	return r.network
}
