//go:build heddle

package net

import (
	"context"
	"internal/heddle/weave"
	"internal/poll"
	"io"
	"net/netip"
	"os"
	"syscall"
	"time"
)

// In a model, a TCP socket on this machine is one of weave_loopback.go, with no descriptor.

func inWeave() bool { return weave.InModel() }

func weaveLocal(address sockaddr) (local *TCPAddr, isLocal bool) {
	local, isTCP := address.(*TCPAddr)
	return local, isTCP && (local == nil || local.IP == nil || local.IP.IsLoopback() || local.IP.IsUnspecified())
}

//heddle:intercept socket
func weaveSocket(ctx context.Context, network string, family, sotype, _ int, _ bool, laddr, raddr sockaddr,
	_ func(context.Context, string, string, syscall.RawConn) error) (*netFD, error, bool) {
	fd := &netFD{pfd: poll.FD{Sysfd: -1}, family: family, sotype: sotype, net: network}
	if local, isLocal := weaveLocal(laddr); isLocal && raddr == nil {
		return weaveResult(fd, "bind", weaveHost().listen(fd, local))
	}
	if remote, isLocal := weaveLocal(raddr); isLocal && remote != nil {
		if ctx.Err() != nil {
			return nil, mapErr(ctx.Err()), true
		}
		if isKnown, err := weaveHost().dial(fd, remote); isKnown {
			return weaveResult(fd, "connect", err)
		}
	}
	weave.RefuseIfOrdinary("uses a real " + network + " socket")
	return nil, nil, false
}

func weaveResult(fd *netFD, call string, err error) (*netFD, error, bool) {
	if err != nil {
		return nil, os.NewSyscallError(call, err), true
	}
	return fd, nil, true
}

//heddle:intercept lookupIPAddr
func (r *Resolver) weaveLookup(_ context.Context, network, host string) ([]IPAddr, error, bool) {
	switch _, err := netip.ParseAddr(host); {
	case host == "localhost" && ipVersion(network) == '6':
		return []IPAddr{{IP: IPv6loopback}}, nil, true
	case host == "localhost":
		return []IPAddr{{IP: IPv4(127, 0, 0, 1)}}, nil, true
	case host != "" && err != nil:
		weave.RefuseIfOrdinary("looks up " + host)
	}
	return nil, nil, false
}

//heddle:intercept accept
func (fd *netFD) weaveAccept() (*netFD, error, bool) {
	if fd.weave == nil {
		return nil, nil, false
	}
	accepted, err := fd.weave.accept()
	return accepted, err, true
}

//heddle:intercept Read
func (fd *netFD) weaveRead(p []byte) (int, error, bool) {
	if fd.weave == nil {
		return 0, nil, false
	}
	n, err := fd.weave.read(p)
	return n, wrapSyscallError("read", err), true
}

//heddle:intercept Write
func (fd *netFD) weaveWrite(p []byte) (int, error, bool) {
	if fd.weave == nil {
		weave.RefuseIfOrdinary("writes to a real socket")
		return 0, nil, false
	}
	n, err := fd.weave.write(p)
	return n, wrapSyscallError("write", err), true
}

//heddle:intercept writeBuffers
func (fd *netFD) weaveWriteBuffers(buffers *Buffers) (int64, error, bool) {
	if fd.weave == nil {
		return 0, nil, false
	}
	n, err := buffers.WriteTo(struct{ io.Writer }{fd})
	return n, err, true
}

//heddle:intercept Close
func (fd *netFD) weaveClose() (error, bool) {
	if fd.weave == nil {
		return nil, false
	}
	return fd.weave.close(), true
}

//heddle:intercept shutdown
func (fd *netFD) weaveShutdown(how int) (error, bool) {
	if fd.weave == nil {
		return nil, false
	}
	return fd.weave.shutdown(how == syscall.SHUT_WR), true
}

func (fd *netFD) weaveDeadline(t time.Time, reads, writes bool) (error, bool) {
	if fd.weave == nil {
		return nil, false
	}
	return fd.weave.setDeadline(t, reads, writes), true
}

//heddle:intercept SetDeadline
func (fd *netFD) weaveSetDeadline(t time.Time) (error, bool) { return fd.weaveDeadline(t, true, true) }

//heddle:intercept SetReadDeadline
func (fd *netFD) weaveSetReadDeadline(t time.Time) (error, bool) {
	return fd.weaveDeadline(t, true, false)
}

//heddle:intercept SetWriteDeadline
func (fd *netFD) weaveSetWriteDeadline(t time.Time) (error, bool) {
	return fd.weaveDeadline(t, false, true)
}

// splice and sendfile need descriptors.
//
//heddle:divert readFrom
func (c *TCPConn) weaveReadFrom(r io.Reader) (int64, error) { return genericReadFrom(c, r) }

//heddle:divert writeTo
func (c *TCPConn) weaveWriteTo(w io.Writer) (int64, error) { return genericWriteTo(c, w) }

// Options that only tune a connection have nothing to act on.
//
//heddle:intercept setNoDelay setKeepAlive
func weaveSetSwitch(fd *netFD, _ bool) (error, bool) { return nil, fd.weave != nil }

//heddle:intercept setKeepAliveIdle setKeepAliveInterval
func weaveSetPeriod(fd *netFD, _ time.Duration) (error, bool) { return nil, fd.weave != nil }

//heddle:intercept setKeepAliveCount setReadBuffer setWriteBuffer setLinger
func weaveSetNumber(fd *netFD, _ int) (error, bool) { return nil, fd.weave != nil }
