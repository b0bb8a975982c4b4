package collide

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/store"
)

func (s *slider) advance(delta geom.Vec, fraction float64) {
	s.Probe.Pos = s.Probe.Pos.Add(delta.Scale(fraction))
}

// cast finds the surface that stops the probe as it moves by delta, on its way to want.
func (s *slider) cast(delta, want geom.Vec) (slot uint32, hit geom.Hit, ok bool) {
	ties, fraction := s.earliest(delta)
	if ok = len(ties) > 0; ok {
		start := s.Probe.Pos
		s.advance(delta, fraction)
		chosen := s.surfaceOf(ties, want)
		slot, hit, s.Probe.Pos = chosen.Ref.Index, chosen.Hit, start
		hit.Fraction = fraction
	}
	s.Ties = ties[:0]
	return slot, hit, ok
}

// earliest lists the solids that the probe reaches first, within rounding.
func (s *slider) earliest(delta geom.Vec) (ties []query.Finding, fraction float64) {
	ties, fraction, s.Delta = s.Ties, 1, delta
	late, limit := min(4*s.rounding/delta.Len(), 1), 1.0
	s.Ties = nil
	s.Along(s.Box(), delta, &limit, func(slot uint32, b *store.Body) {
		var landing *geom.Landing
		if s.isOneWay(slot) {
			landing = &geom.Landing{Up: s.up, MinCos: s.steepest.Cos, Flat: s.dropping}
		}
		s.Tester.Casts(&s.Probe, delta, b.At(), landing, func(hit geom.Hit) {
			if hit.Fraction > limit || hit.Inside && delta.Dot(hit.Normal) >= -s.rounding {
				return // too late, or an overlap that it is not going deeper into
			}
			fraction, limit = min(fraction, hit.Fraction), min(limit, hit.Fraction+late)
			f := s.Finding(slot)
			f.Hit = hit
			if ties = append(ties, f); hit.Other != hit.Normal && delta.Dot(hit.Other) < 0 {
				f.Hit.Normal, f.Hit.Other = hit.Other, hit.Normal // where two corners meet, either face may be the surface
				ties = append(ties, f)
			}
		})
	})
	return slices.DeleteFunc(ties, func(f query.Finding) bool { return f.Hit.Fraction > limit }), fraction
}

func (s *slider) isOneWay(slot uint32) bool {
	return s.Also != nil && s.Also.Has(s.Store.Entry(slot).Kind())
}

// surfaceOf chooses among hits of one moment. Where tiles abut, the corner of
// one is reached together with the face of another, and its normal may point
// along the surface. The true surface is the one that the probe can follow.
func (s *slider) surfaceOf(ties []query.Finding, want geom.Vec) query.Finding {
	doubt := func(f query.Finding) (rank int) {
		if !s.isFloor(f.Hit.Normal) {
			rank += 2
		}
		if f.Hit.Corner {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(ties, func(a, b query.Finding) int { return cmp.Or(doubt(a)-doubt(b), cmp.Compare(a.Added, b.Added)) })
	ties = slices.CompactFunc(ties, func(a, b query.Finding) bool { return a.Hit.Normal == b.Hit.Normal })
	if len(ties) == 1 || doubt(ties[0]) == 0 {
		return ties[0]
	}
	for _, f := range ties {
		if _, next := s.deflect(want, f.Hit.Normal); next != (geom.Vec{}) && s.isClear(next) {
			return f
		}
	}
	return ties[0]
}

// isClear reports whether the probe can set out in a direction.
func (s *slider) isClear(dir geom.Vec) bool {
	ties, _ := s.earliest(dir.Unit().Scale(s.least()))
	s.Ties = ties[:0]
	return len(ties) == 0
}

// least is a move that is too small to see, and large enough for a cast to tell from rounding.
func (s *slider) least() float64 { return float64(1024 * s.rounding) }
