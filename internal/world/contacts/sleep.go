package contacts

import "github.com/carom/carom/internal/base/grow"

// sleepers links each sleeping contact into a list of each of its bodies.
// Contact id has the links 2*id+2 and 2*id+3; link 0 ends a list.
type sleepers struct {
	first  []uint32 // by body
	links  []link
	asleep int
}

type link struct{ previous, next uint32 }

// Sleep puts a contact aside until Wake is called for one of its bodies.
func (l *Ledger) Sleep(id uint32) {
	c := l.At(id)
	l.first = grow.To(l.first, max(len(l.first), int(max(c.A, c.B))+1))
	l.links = grow.To(l.links, max(len(l.links), int(2*id+4)))
	l.push(c.A, 2*id+2)
	l.push(c.B, 2*id+3)
	l.awake.Remove(id)
	l.asleep++
}

// Wake wakes the sleeping contacts of the given bodies.
func (l *Ledger) Wake(bodies ...uint32) {
	if l.asleep == 0 {
		return
	}
	for _, body := range bodies {
		for int(body) < len(l.first) && l.first[body] != 0 {
			id := l.first[body]/2 - 1
			l.unlink(l.At(id).A, 2*id+2)
			l.unlink(l.At(id).B, 2*id+3)
			l.awake.Add(id)
			l.asleep--
		}
	}
}

func (s *sleepers) push(body, i uint32) {
	s.links[i] = link{next: s.first[body]}
	s.links[s.first[body]].previous = i
	s.first[body] = i
}

func (s *sleepers) unlink(body, i uint32) {
	at := s.links[i]
	s.links[at.next].previous = at.previous
	if at.previous == 0 {
		s.first[body] = at.next
	} else {
		s.links[at.previous].next = at.next
	}
}
