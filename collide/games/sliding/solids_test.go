package sliding

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
)

func TestSlideNeverEntersASolid(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := drawGame(t, anyTile, allForms)
		drawOptions(t)(g)
		g.placeClear()
		for _, move := range drawMoves(t) {
			require.False(t, g.slide(move).Stuck)
			require.True(t, g.isClear(), "it is in a solid")
			require.True(t, g.torus || min(g.pos[0], g.pos[1], cols-g.pos[0], rows-g.pos[1]) > 1-eps, "it has left the room")
		}
	})
}

func TestEveryFormOfALevelGivesTheSamePath(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		torus := rapid.Bool().Draw(t, "torus")
		l, body, options := drawLevel(t, anyTile, !torus), drawBody(t), drawOptions(t)
		plain := newGame(t, l, "bodies", view{scale: 1, torus: torus}, body)
		other := newGame(t, l, drawForm(t, allForms), drawView(t, torus), body)
		options(plain)
		options(other)
		plain.placeClear()
		other.place(plain.pos)
		for _, move := range drawComparableMoves(t, body) {
			if other.isHeldByRounding() {
				return
			}
			from, slide := plain.pos, func(shift vec) collide.SlideResult { return plain.slide(move.Add(shift)) }
			want, got := slide(vec{}), other.slide(move)
			if !plain.expectAnswer(answer{plain.pos, state(want)}, answer{other.pos, state(got)}, from, slide) {
				return
			}
		}
	})
}

func TestHitsAreOnOpenFaces(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, drawLevel(t, anyTile, true), drawForm(t, allForms), drawView(t, false), drawBody(t))
		g.placeClear()
		for _, move := range drawMoves(t) {
			last := 0.0
			for o, hit := range g.slide(move).Hits() {
				require.True(t, last <= hit.Fraction && hit.Fraction <= 1)
				last = hit.Fraction
				if _, solid := o.(*wall); solid {
					point, normal := g.undelta(hit.Point).Sub(g.origin), g.unturn(hit.Normal)
					require.InDelta(t, 0, clearance(figure{points: []vec{point}}, g.solids), eps, "%v is not on a solid", point)
					// The point may be at either end of the face.
					outside, along := point.Add(normal.Mul(10*eps)), vec{normal[1], -normal[0]}.Mul(1000*eps)
					require.False(t, isBuried(outside.Add(along), g.solids) && isBuried(outside.Sub(along), g.solids), "the face %v at %v is covered", normal, point)
				}
			}
		}
	})
}

func TestResultIsTrueAtTheEnd(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := drawGame(t, anyTile, allForms)
		stepUp := rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "StepUp")
		g.placeClear()
		g.hero.SetSwept(rapid.Bool().Draw(t, "swept"))
		for _, move := range drawMoves(t) {
			from := g.pos
			r := g.slide(move, collide.StepUp(stepUp*g.scale))
			g.step()
			if r.Floor {
				require.True(t, slices.Contains(g.touched, r.Ground), "the step did not find the ground")
				require.LessOrEqual(t, clearance(g.body.at(g.pos), g.near(slices.Concat(g.solids, g.platforms))), eps, "nothing is under it")
				require.Greater(t, g.unturn(r.GroundNormal)[1], math.Sqrt(0.5)-eps)
			} else if move[1] < -0.01 {
				require.Greater(t, g.pos.Sub(from).Len(), eps, "it hangs in the air")
			}
		}
	})
}

func TestGroundIsUnderMostOfTheFoot(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := drawGame(t, "#=", []form{"bodies"}, "box", "tile")
		g.placeClear()
		for _, move := range drawMoves(t) {
			r := g.slide(move)
			if !r.Floor {
				continue
			}
			half := g.body.reach(vec{1, 0})
			under := func(x float64) float64 { return min(x+0.5, half) - max(x-0.5, -half) }
			got := under(g.undelta(g.Between(g.hero.Pos(), collide.BodyOf(r.Ground).Pos()))[0])
			for _, f := range g.near(slices.Concat(g.solids, g.platforms)) {
				if math.Abs(f.reach(vec{0, 1})-g.pos[1]) < eps {
					require.GreaterOrEqual(t, got+eps, under(f.reach(vec{1, 0})-0.5-g.pos[0]))
				}
			}
		}
	})
}

func TestOverlappingOnePartHidesNoOther(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := level{"##########", "##########", "##########", "##########", "#        #", "##########", "##########", "##########"}
		excess := rapid.SampledFrom([]float64{1e-7, 1e-13, 1e-11, 1e-9, 0.01, 0.3}).Draw(t, "excess")
		body := rapid.SampledFrom([]figure{rectangle(-0.5, 0, 0.5, 1+excess), {[]vec{{0, 0.25}, {0, 0.75 + excess}}, 0.25}}).Draw(t, "body")
		g := newGame(t, l, drawForm(t, allForms), drawView(t, rapid.Bool().Draw(t, "torus")), body)
		if rapid.Bool().Draw(t, "from above") {
			g.opts = nil
		}
		g.place(vec{drawNumber(t, 2, 8), 3 - drawNumber(t, 0, 1)*excess})
		half := body.reach(vec{1, 0})
		for _, move := range drawMoves(t) {
			want := max(1+half, min(9-half, g.pos[0]+move[0]))
			r := g.slide(move)
			require.InDelta(t, want, g.pos[0], eps, "it walks along the corridor, and stops at its ends")
			require.InDelta(t, 3-excess/2, g.pos[1], excess/2+eps)
			require.True(t, r.Stuck || excess < 0.01)
		}
	})
}

// shortestWayOut tries straight ways in many directions, and returns the shortest and its length, or the limit.
func (g *game) shortestWayOut(limit float64) (way vec, length float64) {
	solids := slices.DeleteFunc(g.near(g.solids), func(f figure) bool { return gap(g.body.at(g.pos), f) > limit })
	for length := 0.05; length < limit; length += 0.05 {
		for i := range 24 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 12)
			if way := (vec{cos, sin}).Mul(length); clearance(g.body.at(g.pos.Add(way)), solids) > eps {
				return way, length
			}
		}
	}
	return vec{}, limit
}

// entersAnOpenFace reports whether a way takes the hero's middle into a solid from outside, which no recovery may.
func (g *game) entersAnOpenFace(way vec) bool {
	const steps = 200
	middle, solids, outside := g.pos, g.near(g.solids), false
	for _, p := range g.body.points {
		middle = middle.Add(p.Mul(1 / float64(len(g.body.points))))
	}
	if !isBuried(middle, solids) && clearance(figure{points: []vec{middle.Add(way.Mul(1.0 / steps))}}, solids) <= eps {
		return true // it starts right on the face, which may count as either side, and goes into it or grazes it
	}
	for i := range steps + 1 {
		room := clearance(figure{points: []vec{middle.Add(way.Mul(float64(i) / steps))}}, solids)
		if outside && room <= way.Len()/steps {
			return true
		}
		outside = outside || room > way.Len()/steps
	}
	return false
}

func TestRecoveryTakesTheShortestWayOut(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := drawGame(t, `#/\#_|7FgGA`, solidForms, withArea...)
		g.opts = nil
		g.place(drawPlace(t))
		way, shortest := g.shortestWayOut(1.5)
		from, barred := g.pos, g.entersAnOpenFace(way)
		if g.slide(vec{}).Stuck {
			g.expectAt(from, "a body that is Stuck stays where it is")
			require.Greater(t, shortest, 0.25, "there was room within half its size")
			return
		}
		require.True(t, g.isClear())
		require.True(t, shortest == 1.5 || barred || g.pos.Sub(from).Len() <= shortest+eps, "there was a way of %v", shortest)
	})
}

func TestEveryFormOfALevelGivesTheSameRecovery(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		torus := rapid.Bool().Draw(t, "torus")
		l, body := drawLevel(t, anyTile, !torus), drawBody(t, withArea...)
		plain := newGame(t, l, "bodies", view{scale: 1, torus: torus}, body)
		other := newGame(t, l, drawForm(t, solidForms), drawView(t, torus), body)
		plain.place(drawPlace(t))
		other.place(plain.pos)
		if other.isHeldByRounding() {
			return
		}
		from := plain.pos
		want, got := plain.slide(vec{}), other.slide(vec{})
		require.Equal(t, want.Stuck, got.Stuck)
		// Round a curve, two ways out that lie side by side are of equal length but for rounding.
		if body.radius > 0 && plain.pos.Sub(other.pos).Len() < 100*eps && other.isClear() {
			require.InDelta(t, plain.pos.Sub(from).Len(), other.pos.Sub(from).Len(), eps)
			return
		}
		other.expectAt(plain.pos, "it took another way out")
	})
}

func TestSlideNeverEndsDeeperThanItBegan(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := drawGame(t, anyTile, solidForms)
		drawOptions(t)(g)
		g.place(drawPlace(t))
		for _, move := range drawMoves(t) {
			// No overlap with one tile is deeper than the overlap with all.
			from, depth := g.pos, max(0, -clearance(g.body.at(g.pos), g.near(g.solids)))
			if !g.slide(move).Stuck {
				require.True(t, g.isClear())
			} else if now := -clearance(g.body.at(g.pos), g.near(g.solids)); now > depth+eps {
				to := g.pos
				g.pos = from
				way, shortest := g.shortestWayOut(1.5)
				require.True(t, now <= shortest+eps || g.entersAnOpenFace(way), "from a depth of %v to %v", shortest, now)
				g.pos = to
			}
		}
	})
}

func TestRecoveryFromAFloorGoesStraightUp(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := level{"          ", "          ", "          ", "        gG", "      gG##", "    gG####", "##########", "##########"}
		g := newGame(t, l, drawForm(t, solidForms), drawView(t, false), drawBody(t))
		g.place(vec{drawNumber(t, 1, 9), 6})
		require.True(t, g.slide(vec{0, -9}).Floor)
		rest := g.pos
		g.place(rest.Sub(vec{0, rapid.SampledFrom([]float64{0.01, 1e-9, 0.125, 0.6}).Draw(t, "depth")}))
		require.Equal(t, "floor true, wall false, ceiling false, stuck false", state(g.slide(vec{0, -0.1})))
		g.expectAt(rest, "it did not come straight up")
	})
}
