package outline

// split divides a treap into the spans that are before, which must come first,
// and the rest.
func split(t *span, before func(*span) bool) (first, rest *span) {
	if t == nil {
		return nil, nil
	}
	if before(t) {
		t.right, rest = split(t.right, before)
		return t, rest
	}
	first, t.left = split(t.left, before)
	return first, t
}

// join returns the treap of a's spans followed by b's.
func join(a, b *span) *span {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.priority > b.priority:
		a.right = join(a.right, b)
		return a
	}
	b.left = join(a, b.left)
	return b
}

func (t *span) first() *span {
	for t != nil && t.left != nil {
		t = t.left
	}
	return t
}

func (t *span) last() *span {
	for t != nil && t.right != nil {
		t = t.right
	}
	return t
}

func (t *span) each(visit func(*span)) {
	if t != nil {
		t.left.each(visit)
		visit(t)
		t.right.each(visit)
	}
}
