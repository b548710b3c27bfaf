//go:build heddle

package reflect

import (
	"internal/abi"
	"unsafe"
)

func makechan(t *abi.Type, capacity int) unsafe.Pointer { return newChannel(capacity, t.Elem().Size()) }

func (v Value) mustAllow(way abi.ChanDir, complaint string) {
	if v.typ_.ChanDir()&way == 0 {
		panic(complaint)
	}
}

func (v Value) Close() {
	v.mustBe(Chan)
	v.mustBeExported()
	v.mustAllow(abi.SendDir, "reflect: close of receive-only channel")
	chanclose(v.pointer())
}

func (v Value) recv(nb bool) (Value, bool) {
	v.mustAllow(abi.RecvDir, "reflect: recv on send-only channel")
	chosen, parcel := choose([]unsafe.Pointer{v.pointer()}, []unsafe.Pointer{nil}, !nb)
	if chosen < 0 {
		return Value{}, false
	}
	return v.unwrap(parcel)
}

func (v Value) send(x Value, nb bool) bool {
	v.mustAllow(abi.SendDir, "reflect: send on recv-only channel")
	chosen, _ := choose([]unsafe.Pointer{v.pointer()}, []unsafe.Pointer{v.wrap("reflect.Value.Send", x)}, !nb)
	return chosen == 0
}

// A value crosses a channel in a variable of its own.
func (v Value) wrap(method string, x Value) unsafe.Pointer {
	x.mustBeExported()
	parcel := v.typ_.Elem().New()
	x.assignTo(method, v.typ_.Elem(), nil).storeAt(parcel)
	return parcel
}

func (v Value) unwrap(parcel unsafe.Pointer) (Value, bool) {
	if parcel == nil {
		return Zero(toType(v.typ_.Elem())), false
	}
	return owning(v.typ_.Elem(), parcel, 0), true
}

func Select(cases []SelectCase) (chosen int, recv Value, recvOK bool) {
	if len(cases) > 65536 {
		panic("reflect.Select: too many cases (max 65536)")
	}
	channels, parcels := make([]unsafe.Pointer, len(cases)), make([]unsafe.Pointer, len(cases))
	fallback := -1
	for i, c := range cases {
		if c.Dir == SelectDefault {
			if fallback >= 0 {
				panic("reflect.Select: multiple default cases")
			}
			fallback = i
		}
		channels[i], parcels[i] = c.prepare()
	}
	chosen, parcel := choose(channels, parcels, fallback < 0)
	if chosen < 0 {
		return fallback, Value{}, false
	}
	if cases[chosen].Dir == SelectRecv {
		recv, recvOK = cases[chosen].Chan.unwrap(parcel)
	}
	return chosen, recv, recvOK
}

func (c SelectCase) prepare() (channel, parcel unsafe.Pointer) {
	switch {
	case c.Dir < SelectSend || c.Dir > SelectDefault:
		panic("reflect.Select: invalid Dir")
	case c.Dir == SelectDefault && c.Chan.IsValid():
		panic("reflect.Select: default case has Chan value")
	case c.Dir == SelectDefault && c.Send.IsValid():
		panic("reflect.Select: default case has Send value")
	case c.Dir == SelectRecv && c.Send.IsValid():
		panic("reflect.Select: RecvDir case has Send value")
	case !c.Chan.IsValid():
		return nil, nil
	}
	c.Chan.mustBe(Chan)
	c.Chan.mustBeExported()
	if c.Dir == SelectRecv {
		c.Chan.mustAllow(abi.RecvDir, "reflect.Select: RecvDir case using send-only channel")
		return c.Chan.pointer(), nil
	}
	c.Chan.mustAllow(abi.SendDir, "reflect.Select: SendDir case using recv-only channel")
	if !c.Send.IsValid() {
		panic("reflect.Select: SendDir case missing Send value")
	}
	return c.Chan.pointer(), c.Chan.wrap("reflect.Select", c.Send)
}

func newChannel(capacity int, goSize uintptr) unsafe.Pointer
func chanlen(channel unsafe.Pointer) int
func chancap(channel unsafe.Pointer) int
func chanclose(channel unsafe.Pointer)

// choose is a select in which a case with no parcel receives. It returns -1 if it may not wait.
func choose(channels, parcels []unsafe.Pointer, wait bool) (int, unsafe.Pointer)
