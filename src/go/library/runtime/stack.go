//go:build heddle

package runtime

import "unsafe"

// A program counter here is a number given to a line of a function when a stack first shows it.

type Frame struct {
	PC       uintptr
	Func     *Func
	Function string
	File     string
	Line     int
	Entry    uintptr
}

type Frames struct{ callers []uintptr }

func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

func (frames *Frames) Next() (frame Frame, more bool) {
	for len(frames.callers) > 0 && frame.Func == nil {
		pc := frames.callers[0] - 1
		frames.callers = frames.callers[1:]
		if f := FuncForPC(pc); f != nil {
			frame = Frame{PC: pc, Func: f, Function: f.Name(), Entry: f.Entry()}
			frame.File, frame.Line = f.FileLine(pc)
		}
	}
	return frame, len(frames.callers) > 0
}

type Func struct{ opaque struct{} }

func FuncForPC(pc uintptr) *Func { return (*Func)(findFunction(pc)) }

func (f *Func) Name() string {
	if f == nil {
		return ""
	}
	return functionName(unsafe.Pointer(f))
}

func (f *Func) Entry() uintptr { return functionEntry(unsafe.Pointer(f)) }

func (f *Func) FileLine(pc uintptr) (file string, line int) {
	return functionLine(unsafe.Pointer(f), pc)
}

func Caller(skip int) (pc uintptr, file string, line int, ok bool)
func Callers(skip int, pc []uintptr) int
func Stack(buf []byte, all bool) int

func findFunction(pc uintptr) unsafe.Pointer
func functionName(f unsafe.Pointer) string
func functionEntry(f unsafe.Pointer) uintptr
func functionLine(f unsafe.Pointer, pc uintptr) (string, int)
