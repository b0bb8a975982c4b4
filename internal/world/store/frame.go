package store

// EndFrame does for a game that never steps what a Step would: it reports bad
// values and overwritten bodies, and has movers take all motion so far as seen.
func (s *Store) EndFrame() {
	s.frame = s.mark()
	s.audit()
	if !s.anyFault {
		return
	}
	s.anyFault = false
	for slot := range uint32(len(s.entries)) {
		if b := s.Intact(slot); b != nil && b.Faulty() {
			s.faults.Add(b.TakeFault())
		}
	}
}
