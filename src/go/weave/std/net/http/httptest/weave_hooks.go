//go:build heddle

package httptest

import (
	"cmp"
	"internal/heddle/weave"
	"maps"
	"net"
	"net/http"
	"slices"
)

// The order of a large map of pointers depends on their addresses, and a model needs the same in every run.
func (s *Server) weaveConns(yield func(net.Conn, http.ConnState) bool) {
	conns := slices.Collect(maps.Keys(s.conns))
	if weave.InModel() {
		slices.SortStableFunc(conns, func(a, b net.Conn) int { return cmp.Compare(weavePort(a), weavePort(b)) })
	}
	for _, c := range conns {
		if state, isThere := s.conns[c]; isThere && !yield(c, state) {
			return
		}
	}
}

func weavePort(c net.Conn) int {
	if address, isTCP := c.RemoteAddr().(*net.TCPAddr); isTCP {
		return address.Port
	}
	return 0
}
