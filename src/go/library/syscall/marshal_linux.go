//go:build heddle

package syscall

import "unsafe"

// A converted pointer is two words, so a struct that holds one is copied into the kernel's form for the call.

type kernelVector struct{ base, length uintptr }

type kernelMessage struct {
	name                   uintptr
	nameLength             uint32
	vectors, vectorCount   uintptr
	control, controlLength uintptr
	flags                  int32
}

type kernelFilter struct {
	length  uint16
	program uintptr
}

// pins keeps objects from moving until release.
type pins []uintptr

func (p *pins) add(pointer unsafe.Pointer) uintptr {
	address, handle := pin(pointer)
	*p = append(*p, handle)
	return address
}

func (p *pins) release() {
	for _, handle := range *p {
		unpin(handle)
	}
}

func (p *pins) vectors(first *Iovec, count int) uintptr {
	copied := make([]kernelVector, count)
	for i, vector := range unsafe.Slice(first, count) {
		copied[i] = kernelVector{p.add(unsafe.Pointer(vector.Base)), uintptr(vector.Len)}
	}
	return p.add(unsafe.Pointer(unsafe.SliceData(copied)))
}

func (p *pins) strings(list []*byte) uintptr {
	addresses := make([]uintptr, len(list))
	for i, text := range list {
		addresses[i] = p.add(unsafe.Pointer(text))
	}
	return p.add(unsafe.Pointer(&addresses[0]))
}

func pin(pointer unsafe.Pointer) (address, handle uintptr)
func unpin(handle uintptr)

func callWithVectors(trap, fd, vectors, count, a4, a5, a6 uintptr) (uintptr, Errno) {
	var held pins
	defer held.release()
	return kernel(trap, fd, held.vectors((*Iovec)(unsafe.Pointer(vectors)), int(count)), count, a4, a5, a6)
}

func callWithMessage(trap, fd uintptr, message *Msghdr, flags uintptr) (uintptr, Errno) {
	var held pins
	defer held.release()
	copied := &kernelMessage{
		name:          held.add(unsafe.Pointer(message.Name)),
		nameLength:    message.Namelen,
		vectors:       held.vectors(message.Iov, int(message.Iovlen)),
		vectorCount:   uintptr(message.Iovlen),
		control:       held.add(unsafe.Pointer(message.Control)),
		controlLength: uintptr(message.Controllen),
		flags:         message.Flags,
	}
	result, err := kernel(trap, fd, uintptr(unsafe.Pointer(copied)), flags, 0, 0, 0)
	message.Namelen, message.Flags = copied.nameLength, copied.flags
	message.SetControllen(int(copied.controlLength))
	return result, err
}

func AttachLsf(fd int, i []SockFilter) error {
	var held pins
	defer held.release()
	filter := &kernelFilter{uint16(len(i)), held.add(unsafe.Pointer(&i[0]))}
	return setsockopt(fd, SOL_SOCKET, SO_ATTACH_FILTER, unsafe.Pointer(filter), unsafe.Sizeof(*filter))
}
