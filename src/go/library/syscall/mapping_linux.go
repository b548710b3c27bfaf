//go:build heddle

package syscall

// Mappings lie over arrays of the CLR's heap (GoMappings.cs), in which no call may leave a hole.

func reservePages(length uintptr) (address uintptr)
func roomAt(address uintptr) uintptr
func releasePages(address, length uintptr)

const (
	// With these flags the place is not ours to choose: fixed, 32-bit, growing down, huge pages, fixed if free.
	mapPlaced = MAP_FIXED | 0x40 | MAP_GROWSDOWN | MAP_HUGETLB | 0x100000

	remapMayMove, remapFixed, remapKeepsOld = 1, 2, 4
)

func mapMemory(address, length, protection, flags, fd, offset uintptr) (uintptr, Errno) {
	if flags&mapPlaced != 0 || length == 0 {
		return kernel(SYS_MMAP, address, length, protection, flags, fd, offset)
	}
	pages := reservePages(length)
	if pages == 0 {
		return ^uintptr(0), ENOMEM // as where the address space is small, which programs have a way round
	}
	result, err := kernel(SYS_MMAP, pages, length, protection, flags|MAP_FIXED, fd, offset)
	if err != 0 {
		unmapMemory(pages, length)
	}
	return result, err
}

func unmapMemory(address, length uintptr) (uintptr, Errno) {
	room := roomAt(address)
	if room == 0 {
		return kernel(SYS_MUNMAP, address, length, 0, 0, 0, 0)
	}
	length = min(length, room)
	result, err := kernel(SYS_MMAP, address, length, PROT_READ|PROT_WRITE, MAP_PRIVATE|MAP_ANON|MAP_FIXED, ^uintptr(0), 0)
	if err != 0 {
		return result, err
	}
	releasePages(address, length)
	return 0, 0
}

func remapMemory(old, oldLength, length, flags, target uintptr) (uintptr, Errno) {
	const failed = ^uintptr(0)
	page := uintptr(Getpagesize())
	kept := (length + page - 1) &^ (page - 1)
	switch {
	case roomAt(old) == 0 || oldLength == 0:
		return kernel(SYS_MREMAP, old, oldLength, length, flags, target, 0)
	case kept == 0 || old%page != 0 || flags >= 2*remapKeepsOld || flags > remapMayMove && flags&remapMayMove == 0:
		return failed, EINVAL
	case flags <= remapMayMove && kept < oldLength+page:
		if kept < oldLength {
			unmapMemory(old+kept, oldLength-kept)
		}
		return old, 0
	case flags == 0:
		return failed, ENOMEM
	}
	return moveMemory(old, oldLength, length, flags, target)
}

// moveMemory goes by way of a place of the kernel's choice, since only a move of equal lengths can keep the old pages.
func moveMemory(old, oldLength, length, flags, target uintptr) (uintptr, Errno) {
	between, err := kernel(SYS_MREMAP, old, oldLength, oldLength, remapMayMove|remapKeepsOld, 0, 0)
	if err != 0 {
		return between, err
	}
	var pages uintptr
	how := flags &^ remapKeepsOld
	if how&remapFixed == 0 {
		if pages = reservePages(length); pages != 0 {
			target, how = pages, how|remapFixed
		}
	}
	moved, err := kernel(SYS_MREMAP, between, oldLength, length, how, target, 0)
	if err != 0 {
		kernel(SYS_MREMAP, between, oldLength, oldLength, remapMayMove|remapFixed, old, 0)
		if pages != 0 {
			unmapMemory(pages, length)
		}
	} else if flags&remapKeepsOld == 0 {
		unmapMemory(old, oldLength)
	}
	return moved, err
}
