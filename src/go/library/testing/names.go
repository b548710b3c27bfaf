//go:build heddle

package testing

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// printable is a name as go test reports it, with no white space and nothing unprintable.
func printable(name string) string {
	var text strings.Builder
	for _, r := range name {
		if unicode.IsSpace(r) {
			text.WriteByte('_')
		} else if strconv.IsPrint(r) {
			text.WriteRune(r)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return text.String()
}

// names hands out the full names of subtests, numbering those that are empty or taken.
type names struct {
	mutex    sync.Mutex
	taken    map[string]bool
	attempts map[string]int
}

func newNames() *names {
	return &names{taken: map[string]bool{}, attempts: map[string]int{}}
}

func (n *names) under(parent *common, name string) string {
	if parent.silent {
		return name
	}
	wanted := parent.name + "/" + printable(name)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for {
		candidate, attempt := wanted, n.attempts[wanted]
		n.attempts[wanted]++
		if attempt > 0 || name == "" {
			candidate = fmt.Sprintf("%s#%02d", wanted, attempt)
		}
		if !n.taken[candidate] {
			n.taken[candidate] = true
			return candidate
		}
	}
}
