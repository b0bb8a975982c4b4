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
func (s *Set) Sleep(id uint32) {
	c := s.At(id)
	s.first = grow.To(s.first, max(len(s.first), int(max(c.A, c.B))+1))
	s.links = grow.To(s.links, max(len(s.links), int(2*id+4)))
	s.push(c.A, 2*id+2)
	s.push(c.B, 2*id+3)
	s.awake.Remove(id)
	s.asleep++
}

// Wake wakes the sleeping contacts of the given bodies.
func (s *Set) Wake(bodies ...uint32) {
	if s.asleep == 0 {
		return
	}
	for _, body := range bodies {
		for int(body) < len(s.first) && s.first[body] != 0 {
			id := s.first[body]/2 - 1
			s.unlink(s.At(id).A, 2*id+2)
			s.unlink(s.At(id).B, 2*id+3)
			s.awake.Add(id)
			s.asleep--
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
