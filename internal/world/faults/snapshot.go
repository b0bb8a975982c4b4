package faults

// CopyFrom replaces what r holds with what other does. Nothing may be adding to either.
func (r *Report) CopyFrom(other *Report) {
	clear(r.errs)
	r.errs, r.more = append(r.errs[:0], other.errs...), other.more
}
