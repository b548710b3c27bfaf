//go:build heddle

package sync

import (
	"internal/heddle/weave"
	"unsafe"
)

func inWeave() bool { return weave.InModel() }

func (m *Mutex) weaveStep(op weave.Op) bool { return weave.Current.Mutex(unsafe.Pointer(m), m, op) }

//heddle:divert Lock
func (m *Mutex) weaveLock() { m.weaveStep(weave.Lock) }

//heddle:divert TryLock
func (m *Mutex) weaveTryLock() bool { return m.weaveStep(weave.TryLock) }

//heddle:divert Unlock
func (m *Mutex) weaveUnlock() { m.weaveStep(weave.Unlock) }

func (rw *RWMutex) weaveStep(op weave.Op) bool {
	return weave.Current.Mutex(unsafe.Pointer(rw), rw, op)
}

//heddle:divert Lock
func (rw *RWMutex) weaveLock() { rw.weaveStep(weave.Lock) }

//heddle:divert TryLock
func (rw *RWMutex) weaveTryLock() bool { return rw.weaveStep(weave.TryLock) }

//heddle:divert Unlock
func (rw *RWMutex) weaveUnlock() { rw.weaveStep(weave.Unlock) }

//heddle:divert RLock
func (rw *RWMutex) weaveRLock() { rw.weaveStep(weave.RLock) }

//heddle:divert TryRLock
func (rw *RWMutex) weaveTryRLock() bool { return rw.weaveStep(weave.TryRLock) }

//heddle:divert RUnlock
func (rw *RWMutex) weaveRUnlock() { rw.weaveStep(weave.RUnlock) }

type weaveGroup struct{ *WaitGroup }

func (wg weaveGroup) Count() int { return int(int32(wg.state.Load() >> 32)) }

//heddle:divert Add
func (wg *WaitGroup) weaveAdd(delta int) {
	weave.Current.WaitGroup(unsafe.Pointer(wg), weaveGroup{wg}, weave.Add, delta)
}

//heddle:divert Wait
func (wg *WaitGroup) weaveWait() {
	weave.Current.WaitGroup(unsafe.Pointer(wg), weaveGroup{wg}, weave.Wait, 0)
}

type weaveOnce struct{ *Once }

func (o weaveOnce) Done() bool        { return o.done.Load() }
func (o weaveOnce) SetDone(done bool) { o.done.Store(done) }
func (o weaveOnce) Mark() *uint32     { return o.m.mu.Idle() }

//heddle:divert Do
func (o *Once) weaveDo(f func()) { weave.Current.Once(unsafe.Pointer(o), weaveOnce{o}, f) }

func (c *Cond) weaveStep(op weave.Op) {
	weave.SetInModel(false)
	defer weave.SetInModel(true)
	c.checker.check()
	weave.SetInModel(true)
	weave.Current.Cond(unsafe.Pointer(c), c.L, op)
}

//heddle:divert Wait
func (c *Cond) weaveWait() { c.weaveStep(weave.Wait) }

//heddle:divert Signal
func (c *Cond) weaveSignal() { c.weaveStep(weave.Signal) }

//heddle:divert Broadcast
func (c *Cond) weaveBroadcast() { c.weaveStep(weave.Broadcast) }

//heddle:divert Put
func (p *Pool) weavePut(item any) {
	if item != nil {
		weave.Current.Pool(unsafe.Pointer(p), weave.Put, item)
	}
}

//heddle:divert Get
func (p *Pool) weaveGet() any {
	item := weave.Current.Pool(unsafe.Pointer(p), weave.Get, nil)
	if item == nil && p.New != nil {
		return p.New()
	}
	return item
}
