//go:build heddle

package net

import (
	"internal/heddle/weave"
	"internal/poll"
	"io"
	"sync"
	"syscall"
	"time"
)

// TCP in memory. It is made of ordinary locks, conditions and timers, so weave schedules it as it
// does any library.

const (
	weaveFirstPort = 49152
	weaveWindow    = 4 << 20 // bytes that a reader can be behind before the writer waits
)

// A weaveMachine has the ports of one schedule.
type weaveMachine struct {
	mutex     sync.Mutex
	listeners map[int]*netFD // closed ones too
	portsUsed int
}

// A weaveEnd is a listener, or one end of a connection. The two ends share a condition.
type weaveEnd struct {
	changed  *sync.Cond
	peer     *weaveEnd
	backlog  []*netFD
	unread   []byte
	isClosed bool
	atEnd    bool // no more will arrive
	isReset  bool
	deadline [2]weaveDeadline // for reading and for writing
}

type weaveDeadline struct {
	timer     *time.Timer
	setting   int
	hasPassed bool
}

func weaveHost() *weaveMachine {
	return weave.Current.Network(func() any { return &weaveMachine{listeners: map[int]*netFD{}} }).(*weaveMachine)
}

func (m *weaveMachine) freePort() int {
	for m.portsUsed++; m.listeners[weaveFirstPort+m.portsUsed] != nil; {
		m.portsUsed++
	}
	return weaveFirstPort + m.portsUsed
}

func (m *weaveMachine) listen(fd *netFD, wanted *TCPAddr) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	address := TCPAddr{IP: IPv6unspecified}
	if fd.family == syscall.AF_INET {
		address.IP = IPv4zero
	}
	if wanted != nil {
		if address.Port = wanted.Port; wanted.IP != nil {
			address.IP = wanted.IP
		}
	}
	if address.Port == 0 {
		address.Port = m.freePort()
	} else if old := m.listeners[address.Port]; old != nil && old.weave.isOpen() {
		return syscall.EADDRINUSE
	}
	fd.laddr, fd.weave = &address, &weaveEnd{changed: sync.NewCond(new(sync.Mutex))}
	m.listeners[address.Port] = fd
	return nil
}

// A port on which the model has never listened may be a real server's.
func (m *weaveMachine) dial(fd *netFD, remote *TCPAddr) (isKnown bool, err error) {
	m.mutex.Lock()
	listener, port := m.listeners[remote.Port], m.freePort()
	m.mutex.Unlock()
	if listener == nil {
		return false, nil
	}
	ip := remote.IP
	if !ip.IsLoopback() {
		ip = IPv4(127, 0, 0, 1)
	}
	changed := sync.NewCond(new(sync.Mutex))
	fd.laddr, fd.raddr, fd.isConnected = &TCPAddr{IP: ip, Port: port}, &TCPAddr{IP: ip, Port: remote.Port}, true
	served := &netFD{pfd: poll.FD{Sysfd: -1}, family: fd.family, sotype: fd.sotype, net: listener.net,
		laddr: fd.raddr, raddr: fd.laddr, weave: &weaveEnd{changed: changed}}
	fd.weave = &weaveEnd{changed: changed, peer: served.weave}
	served.weave.peer = fd.weave
	if listener.weave.change(func() { listener.weave.backlog = append(listener.weave.backlog, served) }) != nil {
		return true, syscall.ECONNREFUSED
	}
	return true, nil
}

func (e *weaveEnd) isOpen() bool { return e.change(func() {}) == nil }

func (e *weaveEnd) change(f func()) error {
	e.changed.L.Lock()
	defer e.changed.L.Unlock()
	if e.isClosed {
		return ErrClosed
	}
	f()
	e.changed.Broadcast()
	return nil
}

// await is called with the lock held.
func (e *weaveEnd) await(deadline *weaveDeadline, isReady func() bool) error {
	for ; ; e.changed.Wait() {
		switch {
		case e.isClosed:
			return ErrClosed
		case deadline.hasPassed:
			return poll.ErrDeadlineExceeded
		case isReady():
			return nil
		}
	}
}

func (e *weaveEnd) accept() (accepted *netFD, err error) {
	e.changed.L.Lock()
	defer e.changed.L.Unlock()
	if err = e.await(&e.deadline[0], func() bool { return len(e.backlog) > 0 }); err == nil {
		accepted, e.backlog = e.backlog[0], e.backlog[1:]
	}
	return accepted, err
}

func (e *weaveEnd) read(p []byte) (int, error) {
	e.changed.L.Lock()
	defer e.changed.L.Unlock()
	err := e.await(&e.deadline[0], func() bool { return len(p) == 0 || len(e.unread) > 0 || e.atEnd })
	switch {
	case err != nil || len(p) == 0:
		return 0, err
	case len(e.unread) == 0 && e.isReset:
		e.isReset = false
		return 0, syscall.ECONNRESET
	case len(e.unread) == 0:
		return 0, io.EOF
	case len(e.unread) >= weaveWindow:
		e.changed.Broadcast()
	}
	n := copy(p, e.unread)
	e.unread = e.unread[n:]
	return n, nil
}

// As on Linux, the first write after the peer has closed succeeds, and is lost.
func (e *weaveEnd) write(p []byte) (n int, err error) {
	e.changed.L.Lock()
	defer e.changed.L.Unlock()
	for peer := e.peer; ; {
		err := e.await(&e.deadline[1], func() bool { return peer.atEnd || peer.isClosed || len(peer.unread) < weaveWindow })
		switch {
		case err != nil:
			return n, err
		case peer.atEnd:
			return n, syscall.EPIPE
		case peer.isClosed:
			peer.atEnd = true
			return len(p), nil
		}
		part := min(len(p)-n, weaveWindow-len(peer.unread))
		peer.unread, n = append(peer.unread, p[n:n+part]...), n+part
		if e.changed.Broadcast(); n == len(p) {
			return n, nil
		}
	}
}

func (e *weaveEnd) shutdown(writing bool) error {
	return e.change(func() {
		if writing {
			e.peer.atEnd = true
		} else {
			e.atEnd = true
		}
	})
}

func (e *weaveEnd) close() error {
	var unaccepted []*netFD
	err := e.change(func() {
		e.isClosed, unaccepted = true, e.backlog
		e.set(&e.deadline[0], time.Time{})
		e.set(&e.deadline[1], time.Time{})
		if e.peer != nil {
			e.peer.atEnd, e.peer.isReset = true, len(e.unread) > 0
		}
	})
	for _, fd := range unaccepted {
		fd.weave.close()
	}
	return err
}

func (e *weaveEnd) setDeadline(t time.Time, reads, writes bool) error {
	return e.change(func() {
		if reads {
			e.set(&e.deadline[0], t)
		}
		if writes {
			e.set(&e.deadline[1], t)
		}
	})
}

func (e *weaveEnd) set(deadline *weaveDeadline, t time.Time) {
	if deadline.timer != nil {
		deadline.timer.Stop()
	}
	setting := deadline.setting + 1
	*deadline = weaveDeadline{setting: setting}
	if t.IsZero() {
		return
	}
	left := time.Until(t)
	if deadline.hasPassed = left <= 0; left > 0 {
		deadline.timer = time.AfterFunc(left, func() {
			e.change(func() { deadline.hasPassed = deadline.hasPassed || deadline.setting == setting })
		})
	}
}
