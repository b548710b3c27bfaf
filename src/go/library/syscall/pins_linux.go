//go:build heddle

package syscall

import "unsafe"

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

func (p *pins) strings(list []*byte) uintptr {
	addresses := make([]uintptr, len(list))
	for i, text := range list {
		addresses[i] = p.add(unsafe.Pointer(text))
	}
	return p.add(unsafe.Pointer(&addresses[0]))
}

func pin(pointer unsafe.Pointer) (address, handle uintptr)
func unpin(handle uintptr)
