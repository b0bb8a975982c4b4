package convex

// EachNormal visits the normal of a contact from a to b, and then those of all
// faces along which the two overlap by at most depth, while visit returns true.
// There are several where two sharp corners meet.
func EachNormal(a, b *Body, normal vec, depth float64, visit func(normal vec) bool) {
	parts := func(n vec) bool { return a.Beyond(a.Pos, n)+b.Beyond(a.Pos, n.Neg()) <= depth }
	offer := func(n vec) bool { return !parts(n) || visit(vec{}.Add(n)) }
	more := visit(normal)
	for i := 0; more && i < len(a.N); i++ {
		more = offer(a.Rot.Apply(a.N[i]))
	}
	for i := 0; more && i < len(b.N); i++ {
		more = offer(b.Rot.Apply(b.N[i]).Neg())
	}
	if more && (a.Smooth != nil || b.Smooth != nil) && offer(lastNormal(normal, normal.Left(), parts)) {
		offer(lastNormal(normal, normal.Right(), parts))
	}
}

// lastNormal turns from one direction, by way of another that is square to it,
// for as long as ok holds. It finds a face of a body that has no list of them.
func lastNormal(from, to vec, ok func(vec) bool) vec {
	if ok(to) {
		from, to = to, from.Neg()
	}
	for range 52 {
		if mid := from.Add(to).Unit(); ok(mid) {
			from = mid
		} else {
			to = mid
		}
	}
	return from
}
