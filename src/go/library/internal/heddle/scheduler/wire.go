//go:build heddle

package scheduler

import (
	"errors"
	"io"
	"os"
	"strconv"
	"syscall"
)

// The link to the search is a socket that carries frames of little-endian 32-bit words: the
// number of words that follow, a kind, and fields. src/weave/host.c is the other end.
const (
	frameHello = iota + 1
	frameResults
	frameStuck
	frameScripts
	frameVerdict
)

// The verdicts, as in src/weave/host.h.
const (
	verdictPass = iota
	verdictFail
	verdictSkip
	verdictLeave
	verdictUnexplored
)

// The flags and strategies of a script, as in src/weave/script.h.
const (
	wantTrace = 1 << iota
	wantLog
	wantKeys
	eagerTimers
	probing    // the deviation at freeFrom may turn out to be impossible
	unrecorded // there is no search
	learning   // the script's sites can still be added to
)

// Rules are flags too. A seed of version w1 has none.
const (
	ruleOrdinary = 1 << (8 + iota)
	ruleWarm
	ruleBusyClock
	ruleStalls
	ruleMapOrder
	ruleFiles
	rulePools
	ruleLocks
	ruleFresh
	ruleTables
	ruleArrivals
)

// The flags of a hello, as in src/weave/host.h.
const (
	helloIsStuck = 1 << iota
	helloHasRun
	helloHasFailed
)

// A hello says that a model is waiting, or that an ordinary test has run and could be modelled.
type hello struct {
	test, subject, obstacle     string
	ordinal, flags, secondsLeft uint32
	party                       []string // parallel tests to model together
}

const (
	usually = iota
	randomly
	byPriority
	guided
	byPriorityInOwnSteps
)

// A script says how to run one schedule: the usual way but for the deviations, and from step
// freeFrom on by the strategy.
type script struct {
	flags        uint32
	strategy     uint32
	seed         uint64
	stepLimit    int
	freeFrom     int
	meanTurn     int
	deviations   []deviation
	sleepers     []int
	changePoints []int
	guide        []segment
	sites        []uint32 // functions whose locks are steps or whose goroutines have to finish, and a party's tests
}

type deviation struct {
	step, goroutine int
	variant         uint32
}

type segment struct{ key, steps, variant uint32 }

type link struct {
	socket *os.File
	in     []byte
	unread []byte
	out    []byte

	isAttached bool // the search is this process's child
}

// A child of the test must not be mistaken for the test.
func takeVariable(name string) string {
	defer os.Unsetenv(name)
	return os.Getenv(name)
}

func connect() *link {
	defer os.Unsetenv("WEAVE_REPLAY")
	descriptor, err := strconv.Atoi(takeVariable("HEDDLE_WEAVE_SOCKET"))
	if err != nil {
		return attach()
	}
	syscall.CloseOnExec(descriptor)
	return newLink(descriptor)
}

func newLink(descriptor int) *link {
	return &link{socket: os.NewFile(uintptr(descriptor), "weave"), in: make([]byte, 64<<10)}
}

// greet returns the kind of the answer.
func (l *link) greet(h hello) uint32 {
	l.begin(frameHello)
	l.putText(h.test)
	l.putText(h.subject)
	l.putText(h.obstacle)
	l.put(h.ordinal, h.flags, h.secondsLeft, uint32(len(h.party)))
	for _, name := range h.party {
		l.putText(name)
		l.put(siteOfMember(name))
	}
	return l.exchange()
}

func (l *link) begin(kind uint32) {
	l.out = l.out[:0]
	l.put(0, kind)
}

func (l *link) put(words ...uint32) {
	out := l.out
	for _, word := range words {
		out = append(out, byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
	}
	l.out = out
}

func (l *link) putList(words []uint32) {
	l.put(uint32(len(words)))
	l.put(words...)
}

// A text is padded with at least one zero.
func (l *link) putText(text string) {
	l.put(uint32(len(text)))
	l.out = append(append(l.out, text...), "\x00\x00\x00\x00"[len(text)%4:]...)
}

// exchange sends the frame that was begun, and returns the kind of the answer.
func (l *link) exchange() uint32 {
	words := len(l.out)/4 - 1
	l.out[0], l.out[1], l.out[2], l.out[3] = byte(words), byte(words>>8), byte(words>>16), byte(words>>24)
	_, err := l.socket.Write(l.out)
	if err = errors.Join(err, l.receive()); err != nil {
		os.Stderr.WriteString("weave: the search has gone: " + err.Error() + "\n")
		syscall.Exit(1)
	}
	return l.word()
}

func (l *link) receive() error {
	have, err := io.ReadAtLeast(l.socket, l.in, 4)
	if err != nil {
		return err
	}
	l.unread = l.in
	size := 4 + 4*l.number()
	if size > len(l.in) {
		l.in = append(l.in, make([]byte, size-len(l.in))...)
	}
	_, err = io.ReadFull(l.socket, l.in[have:size])
	l.unread = l.in[4:size]
	return err
}

func (l *link) word() uint32 {
	b := l.unread[:4]
	l.unread = l.unread[4:]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func (l *link) number() int { return int(l.word()) }

func (l *link) text() string {
	length := l.number()
	text := string(l.unread[:length])
	l.unread = l.unread[length/4*4+4:]
	return text
}

func (l *link) numbers(list []int) []int {
	for range l.number() {
		list = append(list, l.number())
	}
	return list
}

func (l *link) readScript(p *script) {
	p.flags, p.strategy = l.word(), l.word()
	p.seed = mix(uint64(l.word()))
	p.stepLimit, p.freeFrom, p.meanTurn = l.number(), l.number(), l.number()
	p.deviations, p.guide = p.deviations[:0], p.guide[:0]
	for range l.number() {
		p.deviations = append(p.deviations, deviation{l.number(), l.number(), l.word()})
	}
	p.sleepers = l.numbers(p.sleepers[:0])
	p.changePoints = l.numbers(p.changePoints[:0])
	for range l.number() {
		p.guide = append(p.guide, segment{l.word(), l.word(), l.word()})
	}
	p.sites = p.sites[:0]
	for range l.number() {
		p.sites = append(p.sites, l.word())
	}
}

func (l *link) putResult(r *run) {
	l.put(uint32(r.outcome), r.redundantAt, r.notes, r.wantedSite, uint32(r.ownSteps), uint32(len(r.goroutines)))
	if r.ticker == nil {
		l.put(never)
	} else {
		l.put(uint32(r.ticker.id))
	}
	l.putList(r.records)
	asides, asideTexts := r.sharedAsides()
	l.putList(asides)
	l.putList(r.sites)
	l.putList(r.wakeSteps)
	var keys []uint32
	if r.script.flags&wantKeys != 0 {
		for _, g := range r.goroutines {
			keys = append(keys, g.key)
		}
	}
	l.putList(keys)
	l.putText(r.message)
	l.putText(string(r.log))
	if r.trace == nil {
		l.putText("")
	} else {
		l.putText(r.trace.json(asideTexts))
	}
}
