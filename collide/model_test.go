package collide_test

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A slowWorld is the documented behaviour, by brute force: every pair is
// measured in every step and every rule is resolved on every call. It shares
// only the exact tests with the real world.
type slowWorld struct {
	game   *game
	tester space.Tester
	bodies []*slowBody // every tenancy there has been, oldest first
	byID   map[int]*slowBody
	rules  []rule
	meets  [3][3][]rule // as the rules were when the step began
	open   map[[2]*slowBody]*slowContact
	seen   map[[2]*slowBody]bool // restarted in this step, and so not observed again
}

type slowBody struct {
	id, kind, age int
	shape         shapes.Shape
	from, pos     geom.Vec
	angle, turned float64
	filter        collide.Filter
	swept, gone   bool
	changes       int
	jumps         int
	atStep        int // its changes when the step began
}

func (b *slowBody) disturbed() bool { return b.gone || b.changes != b.atStep }

type slowContact struct {
	geom.Touch
	pair     [2]*slowBody
	began    [2]rule // its begin and its end, by the rules that it began under
	isImpact bool
	renews   bool // it follows the pair's open contact, which ends at its turn
}

func (b *slowBody) placed() *narrow.Placed {
	return &narrow.Placed{Shape: b.shape, Pos: b.pos, Rot: geom.NewRot(b.angle), Angle: b.angle}
}

func (b *slowBody) path() space.Path {
	if !b.swept {
		return space.Path{Leg: space.Leg{From: b.pos, To: b.pos, Angle: b.angle}}
	}
	return space.Path{Leg: space.Leg{From: b.from, To: b.pos, Angle: b.angle, Turn: b.turned}}
}

func sweepOf(a, b *slowBody) *space.Sweep {
	return &space.Sweep{Shapes: [2]*narrow.Placed{a.placed(), b.placed()}, Paths: [2]space.Path{a.path(), b.path()}}
}

func (w *slowWorld) add(id int, shape shapes.Shape, at vec) {
	b := &slowBody{}
	if old := w.byID[id]; old != nil {
		*b = *old
	}
	b.id, b.kind, b.age, b.shape, b.gone = id, kindOf(id), len(w.bodies), shape, false
	b.pos = w.tester.Fold(geom.From(at))
	b.from, b.turned = b.pos, 0
	w.bodies, w.byID[id] = append(w.bodies, b), b
}

func (w *slowWorld) remove(id int) { w.byID[id].gone = true }

func (w *slowWorld) edit(id int, change func(*slowBody)) {
	b := w.byID[id]
	before := *b
	change(b)
	if *b != before {
		b.changes++
	}
}

func (w *slowWorld) follow(b *slowBody, path space.Path) {
	b.pos = w.tester.Fold(path.To)
	b.from = path.From.Add(b.pos.Sub(path.To))
	if !b.swept {
		b.from = b.pos
	}
}

func (w *slowWorld) move(id int, delta vec) {
	w.edit(id, func(b *slowBody) {
		w.follow(b, space.Path{Leg: space.Leg{From: b.from, To: b.pos.Add(geom.From(delta))}})
	})
}

func (w *slowWorld) teleport(id int, to vec) {
	w.edit(id, func(b *slowBody) {
		b.pos = w.tester.Fold(geom.From(to))
		b.from, b.turned = b.pos, 0
	})
	w.byID[id].jumps++
}

func (w *slowWorld) setAngle(id int, angle float64) {
	w.edit(id, func(b *slowBody) { b.angle, b.turned = angle, 0 })
}

func (w *slowWorld) turn(id int, by float64) {
	w.edit(id, func(b *slowBody) {
		b.angle += by
		if b.swept {
			b.turned += by
		}
	})
}

func (w *slowWorld) reshape(id int, s shapes.Shape) {
	w.byID[id].shape = s
	w.byID[id].changes++
}

func (w *slowWorld) setFilter(id int, f collide.Filter) {
	w.edit(id, func(b *slowBody) { b.filter = f })
}

func (w *slowWorld) setSwept(id int, on bool) {
	if b := w.byID[id]; b.swept != on {
		w.edit(id, func(b *slowBody) { b.from, b.turned = b.pos, 0 })
		b.swept, b.atStep = on, -1
	}
}

func (w *slowWorld) register(r rule) { w.rules = append(w.rules, r) }

func (w *slowWorld) unregister(r rule) {
	w.rules = slices.DeleteFunc(w.rules, func(other rule) bool { return other == r })
}

func (w *slowWorld) overlapping(shape shapes.Shape, at vec) (ids []int) {
	probe := &narrow.Placed{Shape: shape, Pos: w.tester.Fold(geom.From(at)), Rot: geom.Identity}
	for _, b := range w.bodies {
		if _, ok := w.tester.Contact(probe, b.placed()); ok && !b.gone && !b.filter.Disabled {
			ids = append(ids, b.id)
		}
	}
	return ids
}

// chain returns the rules of a phase for two kinds, most specific first.
func (w *slowWorld) chain(phase, a, b int) (chain []rule, ambiguous bool) {
	left := slices.DeleteFunc(slices.Clone(w.rules), func(r rule) bool {
		return !r.fills(phase) || !r.fits(a, b) && !r.fits(b, a)
	})
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(r rule) bool {
			return !slices.ContainsFunc(left, func(o rule) bool { return !o.fits(r.a, r.b) && !o.fits(r.b, r.a) })
		})
		if i < 0 {
			return chain, true
		}
		chain, left = append(chain, left[i]), slices.Delete(left, i, i+1)
	}
	return chain, false
}

// plan says which phases run a handler for two kinds, and who observes them.
func (w *slowWorld) plan(a, b int) (runs [3]bool, observers []rule, ambiguous bool) {
	ignored := 0
	for phase := range runs {
		chain, unclear := w.chain(phase, a, b)
		ambiguous = ambiguous || unclear && len(chain) == 0
		runs[phase] = len(chain) > 0 && chain[0].phase != ignoring
		if len(chain) > 0 && !runs[phase] {
			ignored++
		}
	}
	for _, r := range w.rules {
		if r.phase == observing && ignored < 3 && (r.fits(a, b) || r.fits(b, a)) {
			observers = append(observers, r)
		}
	}
	return runs, observers, ambiguous
}

// measure returns how a pair meets, or nil.
func (w *slowWorld) measure(pair [2]*slowBody) *slowContact {
	a, b := pair[0], pair[1]
	if !canMeet(a, b) {
		return nil
	}
	var m geom.Touch
	sweep := sweepOf(a, b)
	if c := w.open[pair]; c != nil && (a.swept || b.swept) {
		sweep.Last = c.Normal
	}
	outcome := w.tester.Sweep(sweep, &m)
	for i, mover := range pair {
		var surface space.Surface
		if outcome < space.Grazing || !mover.swept || !surface.Start(&w.tester, sweep, i, &m, outcome) {
			continue
		}
		for _, other := range w.bodies {
			if path := other.path(); other != mover && canMeet(mover, other) && w.sameRule(mover.kind, pair[1-i].kind, other.kind) {
				surface.Add(other.placed(), &path, other == pair[1-i])
			}
		}
		if settled, corrected := surface.Correct(outcome); corrected {
			outcome = settled
			break
		}
	}
	if outcome == space.Grazing {
		outcome = w.tester.Rest(sweep, &m)
	}
	if outcome == space.Apart {
		return nil
	}
	isImpact := outcome == space.Impact
	return &slowContact{m, pair, [2]rule{}, isImpact, isImpact && w.open[pair] != nil && w.tester.MeetsAnew(sweep, &m)}
}

func canMeet(a, b *slowBody) bool {
	return !a.gone && !b.gone && !a.filter.Disabled && !b.filter.Disabled &&
		a.filter.Layers&b.filter.Excludes == 0 && b.filter.Layers&a.filter.Excludes == 0
}

// sameRule reports whether a kind runs the same begin, touch and observers with each of two others.
func (w *slowWorld) sameRule(kind, x, y int) bool {
	return slices.Equal(w.meets[kind][x], w.meets[kind][y])
}

// noteMeetings notes the begin, touch and observers of each pair of kinds.
func (w *slowWorld) noteMeetings() {
	for a := range w.meets {
		for b := range w.meets[a] {
			_, observers, _ := w.plan(a, b)
			w.meets[a][b] = nil
			for _, r := range observers {
				w.meets[a][b] = append(w.meets[a][b], r)
				if r.fits(a, b) && r.fits(b, a) && r.a != r.b { // it runs both ways round
					w.meets[a][b] = append(w.meets[a][b], r)
				}
			}
			for _, phase := range []int{beginPhase, touchPhase} {
				if chain, _ := w.chain(phase, a, b); len(chain) > 0 && chain[0].phase != ignoring {
					w.meets[a][b] = append(w.meets[a][b], chain[0])
				}
			}
		}
	}
}

// handlers returns the begin and the end of a pair as they are now. An Ignore stands for none, too.
func (w *slowWorld) handlers(c *slowContact) (both [2]rule) {
	for i, phase := range []int{beginPhase, endPhase} {
		both[i] = rule{phase: ignoring, serial: -1}
		if chain, _ := w.chain(phase, c.pair[0].kind, c.pair[1].kind); len(chain) > 0 {
			both[i] = chain[0]
		}
	}
	return both
}

func (w *slowWorld) owesOldEnd(c *slowContact) bool {
	return c.began[1].phase != ignoring && slices.Contains(w.rules, c.began[1])
}

func (w *slowWorld) restarts(c *slowContact) bool {
	now := w.handlers(c)
	return now[0] != c.began[0] && now[1] != c.began[1] && (w.owesOldEnd(c) || now[0].phase != ignoring)
}

func (w *slowWorld) end(c *slowContact) {
	delete(w.open, c.pair)
	if !w.restarts(c) {
		w.run(endPhase, c, func() {})
	} else if w.owesOldEnd(c) {
		w.call(c.began[1], c, !c.began[1].fits(c.pair[0].kind, c.pair[1].kind), func() {})
	}
}

func (w *slowWorld) step() (ambiguous bool) {
	for _, c := range w.open {
		if !w.restarts(c) {
			c.began = w.handlers(c)
		}
	}
	for _, c := range w.byAge(w.restarts) {
		if _, observers, _ := w.plan(c.pair[0].kind, c.pair[1].kind); len(observers) > 0 {
			w.seen[c.pair] = true
		}
		w.end(c)
	}
	w.noteMeetings()
	for _, c := range w.open {
		c.Passed = false // as a panic may have left it
	}
	var due []*slowContact
	touching := map[[2]*slowBody]bool{}
	live := slices.DeleteFunc(slices.Clone(w.bodies), func(b *slowBody) bool { return b.gone })
	for i, a := range live {
		a.atStep = a.changes
		for _, b := range live[i+1:] {
			runs, observers, unclear := w.plan(a.kind, b.kind)
			ambiguous = ambiguous || unclear
			pair := [2]*slowBody{a, b}
			c := w.measure(pair)
			touching[pair] = c != nil && (runs != [3]bool{} || len(observers) > 0)
			if !touching[pair] {
				continue
			}
			if old := w.open[pair]; old != nil && !c.renews {
				old.Touch, c = c.Touch, old
			}
			if c != w.open[pair] || runs[touchPhase] {
				due = append(due, c)
			}
		}
	}
	slices.SortStableFunc(due, func(c, d *slowContact) int {
		return cmp.Or(cmp.Compare(c.Fraction, d.Fraction), cmp.Compare(d.Depth, c.Depth))
	})
	w.endAll(func(c *slowContact) bool { return !touching[c.pair] })
	for _, c := range due {
		w.runContact(c)
	}
	for _, b := range w.bodies {
		b.from, b.turned = b.pos, 0
	}
	for again := true; again; {
		again = w.endAll(w.isOver)
	}
	clear(w.seen)
	return ambiguous
}

func (w *slowWorld) isOver(c *slowContact) bool {
	_, touching := w.tester.Contact(c.pair[0].placed(), c.pair[1].placed())
	c.Passed = c.Passed && !touching
	return c.pair[0].gone || c.pair[1].gone || c.Passed
}

func (w *slowWorld) byAge(over func(*slowContact) bool) (ends []*slowContact) {
	for _, c := range w.open {
		if over(c) {
			ends = append(ends, c)
		}
	}
	slices.SortFunc(ends, func(c, d *slowContact) int {
		return cmp.Or(c.pair[0].age-d.pair[0].age, c.pair[1].age-d.pair[1].age)
	})
	return ends
}

func (w *slowWorld) endAll(over func(*slowContact) bool) bool {
	ends := w.byAge(over)
	for _, c := range ends {
		w.end(c)
	}
	return len(ends) > 0
}

func (w *slowWorld) measureAgain(c *slowContact) bool {
	again := w.measure(c.pair)
	if again != nil {
		again.Passed = again.Passed && c.Passed
		c.Touch, c.renews = again.Touch, c.renews && again.isImpact
	}
	return again != nil
}

// renew puts c in the place of its pair's open contact, and reports whether it is still to run.
func (w *slowWorld) renew(c *slowContact) bool {
	a, b, old := c.pair[0], c.pair[1], w.open[c.pair]
	if !c.renews { // a handler has made it the same meeting after all
		w.open[c.pair], c.began = c, old.began
		return true
	}
	c.renews = false
	before := [2]int{a.changes, b.changes}
	w.end(old)
	return !a.gone && !b.gone && before == [2]int{a.changes, b.changes} || w.measureAgain(c)
}

func (w *slowWorld) runContact(c *slowContact) {
	a, b := c.pair[0], c.pair[1]
	if (a.disturbed() || b.disturbed()) && !w.measureAgain(c) {
		return
	}
	if old := w.open[c.pair]; old != nil && old != c && !w.renew(c) {
		return
	}
	seen, paths := [2]int{a.changes, b.changes}, [2]space.Path{a.path(), b.path()}
	rewind := func() { w.rewind(c, paths, &seen) }
	if w.open[c.pair] == nil {
		if !w.seen[c.pair] {
			w.observe(c, rewind)
		}
		delete(w.seen, c.pair)
		w.open[c.pair], c.began = c, w.handlers(c)
		w.run(beginPhase, c, rewind)
		if a.gone || b.gone {
			return
		}
		if seen != [2]int{a.changes, b.changes} {
			if !w.measureAgain(c) {
				return
			}
			seen, paths = [2]int{a.changes, b.changes}, [2]space.Path{a.path(), b.path()}
		}
	}
	for face, again := 1, true; again; face++ {
		from, jumps, wentBack := a.pos.Sub(b.pos), a.jumps+b.jumps, false
		w.run(touchPhase, c, func() { wentBack = true; rewind() })
		again = face < 4 && !wentBack && jumps == a.jumps+b.jumps && w.nextFace(c, w.tester.Shortest(a.pos.Sub(b.pos).Sub(from)))
		seen, paths = [2]int{a.changes, b.changes}, [2]space.Path{a.path(), b.path()}
	}
}

// nextFace reports whether a shift has taken a pair out of the face of its contact, and left it in another.
func (w *slowWorld) nextFace(c *slowContact, shift geom.Vec) bool {
	const rounding = 1e-11
	a, b, out := c.pair[0].placed(), c.pair[1].placed(), -shift.Dot(c.Normal)
	if !canMeet(c.pair[0], c.pair[1]) || !space.HasParts(a, b) || out < max(rounding, c.Depth-rounding) || c.Fraction < 1 && c.Depth == 0 {
		return false
	}
	m, touching := w.tester.Contact(a, b)
	if !touching || m.Depth < rounding || space.SameWay(m.Normal, c.Normal) {
		return false
	}
	c.Manifold, c.Passed = *m, false
	return true
}

func (w *slowWorld) rewind(c *slowContact, paths [2]space.Path, seen *[2]int) {
	if !paths[0].Moves() && !paths[1].Moves() {
		return
	}
	// An object that was removed and added again is one Body in the real world.
	now := [2]*slowBody{w.byID[c.pair[0].id], w.byID[c.pair[1].id]}
	sweep := sweepOf(now[0], now[1])
	sweep.Paths = paths
	at, _ := w.tester.Rewind(sweep, c.Fraction, c.Normal)
	for i, b := range c.pair {
		if paths[i].Moves() && !b.gone {
			w.follow(b, space.Path{Leg: space.Leg{From: paths[i].From, To: at[i].Pos}})
			b.angle, b.turned = at[i].Angle, paths[i].Turn-(paths[i].Angle-at[i].Angle)
			b.changes++
			if b.changes == seen[i]+1 {
				seen[i]++
			}
		}
	}
	c.Passed = false
}

func (w *slowWorld) observe(c *slowContact, rewind func()) {
	a, b := c.pair[0].kind, c.pair[1].kind
	_, observers, _ := w.plan(a, b)
	for _, r := range observers {
		if r.fits(a, b) && slices.Contains(w.rules, r) {
			w.call(r, c, false, rewind)
		}
		if r.fits(b, a) && r.a != r.b && slices.Contains(w.rules, r) {
			w.call(r, c, true, rewind)
		}
	}
}

func (w *slowWorld) run(phase int, c *slowContact, rewind func()) {
	a, b := c.pair[0].kind, c.pair[1].kind
	if chain, _ := w.chain(phase, a, b); len(chain) > 0 && chain[0].phase != ignoring {
		w.call(chain[0], c, !chain[0].fits(a, b), rewind)
	}
}

func (w *slowWorld) call(r rule, c *slowContact, flipped bool, rewind func()) {
	e := event{r, c.pair[0].id, c.pair[1].id, c.Normal.Array(), c.Depth, c.Fraction}
	if flipped {
		e.a, e.b, e.normal = e.b, e.a, c.Normal.Neg().Array()
	}
	w.game.handle(e, rewind)
}
