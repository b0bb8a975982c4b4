package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// earliest keeps the first hit of a on b and, of hits at one time, one whose
// normal is on the surfaces of both.
type earliest struct {
	a, b         Placed
	tol, instant float64 // instant is the time to travel a few tol
	probe        boxtree.Probe
	best         geom.Hit
	found, sound bool
}

func newEarliest(a *Placed, delta vec, b *Placed) earliest {
	tol := tolerance(a, b)
	return earliest{a: *a, b: *b, tol: tol, instant: 4 * tol / delta.Len(), probe: boxtree.Probe{Delta: delta, Limit: 1, Margin: 8 * tol}}
}

// offer considers a hit on the piece c of b.
func (e *earliest) offer(h *geom.Hit, c *piece) {
	tie := e.found && h.Fraction >= e.best.Fraction-e.instant
	if tie && h.Fraction > e.best.Fraction+e.instant {
		return
	}
	fraction := h.Fraction
	if tie {
		fraction = min(fraction, e.best.Fraction)
	}
	if !tie || e.best.Corner {
		sound := !h.Corner || pickFace(&e.a, e.probe.Delta, &e.b, h, e.tol)
		if !tie || !h.Corner || sound && !e.sound {
			e.best, e.found, e.sound = *h, true, sound
			e.best.Part = c.partAt(h.Point, h.Normal)
		}
	}
	e.best.Fraction, e.probe.Limit = fraction, min(1, fraction+e.instant)
}

// Ray reports whether the segment from origin along delta meets p, and if so fills out.
func Ray(p *Placed, origin, delta vec, out *geom.Hit) bool {
	if part, inside := Contains(p, origin); inside {
		convex.StartInside(origin, delta, out)
		out.Part = part
		return true
	}
	if delta.Reach() < geom.Tiny {
		return false
	}
	at := pointAt(origin)
	e := newEarliest(&at, delta, p)
	eachPiece(&at, p, &e.probe, func(_, c piece) {
		// Without some graze, rounding could let a ray slip through a joint.
		if h := (geom.Hit{}); convex.Ray(&c.Body, origin, delta, e.tol/64, &h) {
			e.offer(&h, &c)
		} else if c.outward().Dot(delta) < 0 && convex.Within(&c.Body, origin, e.tol/64) {
			// It starts on this edge and leads into the solid behind it.
			e.offer(&geom.Hit{Point: origin, Normal: c.outward(), Other: c.outward()}, &c)
		}
	})
	*out = e.best
	return e.found
}

// Cast reports whether a, moved by delta, would penetrate or cross b, and if so fills out.
func Cast(a *Placed, delta vec, b *Placed, out *geom.Hit) bool {
	e := newEarliest(a, delta, b)
	if m := (geom.Manifold{}); Contact(a, b, nil, &m) && m.Depth > e.tol {
		*out = geom.Hit{Point: m.Points[0].AddScaled(m.Normal, m.Depth*-0.5), Normal: vec{}.Sub(m.Normal), Part: m.PartB, Inside: true}
		out.Other = out.Normal
		return true
	}
	if delta.Reach() < geom.Tiny {
		return false
	}
	eachPiece(a, b, &e.probe, func(pa, pb piece) {
		if pa.outward().Dot(delta) < 0 || pb.outward().Dot(delta) > 0 {
			return // an edge that faces away cannot be the first to meet
		}
		var h geom.Hit
		switch {
		case convex.Sweep(&pa.Body, delta, &pb.Body, e.tol, pa.backed() || pb.backed(), &h):
		case b.threaded(&pa, delta, &pb, e.tol, &h):
		case a.threaded(&pb, delta.Neg(), &pa, e.tol, &h):
			h.Point = h.Point.AddScaled(delta, h.Fraction)
			h.Normal, h.Other = vec{}.Sub(h.Normal), vec{}.Sub(h.Other)
		default:
			return
		}
		e.offer(&h, &pb)
	})
	*out = e.best
	return e.found
}

// Land is Cast for only the hits that l accepts. Each piece of b is judged
// alone, so that being inside one does not hide the others.
func Land(a *Placed, delta vec, b *Placed, l *geom.Landing, out *geom.Hit) (found bool) {
	probe := boxtree.Probe{Delta: delta, Limit: 1, Margin: 8 * tolerance(a, b)}
	eachPiece(a, b, &probe, func(pa, pb piece) {
		var h geom.Hit
		if pb.outward().Dot(delta) <= 0 && convex.Cast(&pa.Body, delta, &pb.Body, &h) && l.Accepts(&h) && (!found || h.Fraction < out.Fraction) {
			*out, found, probe.Limit = h, true, h.Fraction
			out.Part = pb.partAt(h.Point, h.Normal)
		}
	})
	return found
}
