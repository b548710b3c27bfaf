//go:build heddle

package testing

import (
	"internal/heddle/weave"
	"slices"
	"strings"
	"sync"
)

// A weaveParty is the top-level tests that call Parallel. Each is explored alone, and then all are together.
type weaveParty struct {
	mutex   sync.Mutex
	ended   int
	members []*T
	isOver  sync.WaitGroup
}

var (
	weaveTests   []InternalTest // the program's
	weaveIsParty bool           // the schedule that is running is a party's
)

func weaveNoteTests(tests []InternalTest) {
	if !weave.InModel() {
		weaveTests = tests
	}
}

// weaveTestsOfSchedule gives the party that the script names, or else the one test.
func weaveTestsOfSchedule(one InternalTest) []InternalTest {
	var members []InternalTest
	weave.Outside(func() {
		members = slices.DeleteFunc(slices.Clone(weaveTests), func(test InternalTest) bool { return !Weave.IsMember(test.Name) })
		slices.SortFunc(members, func(a, b InternalTest) int { return strings.Compare(a.Name, b.Name) })
	})
	if weaveIsParty = len(members) > 0; !weaveIsParty {
		return []InternalTest{one}
	}
	*match = ""
	return members
}

// weaveAwaitParty holds back the verdict of a test that has passed, since the party may yet fail it.
func (t *T) weaveAwaitParty() {
	party := &t.parent.weave.party
	joins := !t.Failed() && !t.skipped && !slices.ContainsFunc(t.weave.family.members, func(each *T) bool { return each.weave.obstacle != "" })
	party.mutex.Lock()
	if party.ended++; party.ended == 1 {
		party.isOver.Add(1)
	}
	if joins {
		party.members = append(party.members, t)
	}
	isLast := party.ended == len(t.parent.sub)
	party.mutex.Unlock()

	if joins && t.chatty != nil {
		t.chatty.Updatef(t.name, "=== PAUSE %s\n", t.name)
		defer t.chatty.Updatef(t.name, "=== CONT  %s\n", t.name)
	}
	if isLast {
		party.explore()
		party.isOver.Done()
	} else if joins {
		party.isOver.Wait()
	}
}

func (p *weaveParty) explore() {
	if len(p.members) < 2 {
		return
	}
	slices.SortFunc(p.members, func(a, b *T) int { return strings.Compare(a.name, b.name) })
	first := p.members[0]
	query, everyone := WeaveQuery{Test: first.name, Subject: first.name, T: first}, []*T(nil)
	for _, member := range p.members {
		query.Party, everyone = append(query.Party, member.name), append(everyone, member.weave.family.members...)
	}
	first.weaveAsk(query, everyone)
}
