package convex

// The tests here are cheaper than Near, and prove only that two bodies are more
// than margin apart: false says nothing.

// Apart looks for a face that separates two bodies.
func Apart(a, b *Body, margin float64) bool {
	if a.Smooth != nil || b.Smooth != nil || len(a.N) == 0 || len(b.N) == 0 {
		return false
	}
	limit := a.R + b.R + margin
	rot, off := a.Rot.Inverse().Mul(b.Rot), a.Rot.Undo(b.Pos.Sub(a.Pos))
	if _, sep := a.bestFace(b.Poly, rot, off, limit); sep > limit {
		return true
	}
	_, sep := b.bestFace(a.Poly, rot.Inverse(), rot.Undo(off).Neg(), limit)
	return sep > limit
}
