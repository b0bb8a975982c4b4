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

// SegmentsApart is Apart for cores of two vertices, and false for any others.
func SegmentsApart(a, b *Body, margin float64) bool {
	if len(a.V) != 2 || len(b.V) != 2 {
		return false
	}
	rot, off := a.Rot.Inverse().Mul(b.Rot), a.Rot.Undo(b.Pos.Sub(a.Pos))
	p, q, n := rot.Apply(b.V[0]).Add(off), rot.Apply(b.V[1]).Add(off), rot.Apply(b.N[0])
	p1, q1 := p.Sub(a.V[0]).Dot(a.N[0]), q.Sub(a.V[0]).Dot(a.N[0])
	p2, q2 := a.V[0].Sub(p).Dot(n), a.V[1].Sub(p).Dot(n)
	limit := a.R + b.R + margin
	above := func(x, y float64) uint64 { return signBit(limit-x) & signBit(limit-y) }
	return above(p1, q1)|above(-p1, -q1)|above(p2, q2)|above(-p2, -q2) != 0
}
