package bench_test

import "github.com/carom/carom/dispatch"

// Four types with a handler for each of their ten pairs, and four ways to reach
// the handlers. The hand-written ways may inline them, as they would in a game.

type (
	ship struct{ mass int }
	rock struct{ mass int }
	shot struct{ mass int }
	wall struct{ mass int }
)

// score shows that each way ran the same handlers with the same arguments.
var score int

func shipShip(a *ship, b *ship) { score += 2*a.mass + b.mass }
func shipRock(a *ship, b *rock) { score += 3*a.mass + b.mass }
func shipShot(a *ship, b *shot) { score += 4*a.mass + b.mass }
func shipWall(a *ship, b *wall) { score += 5*a.mass + b.mass }
func rockRock(a *rock, b *rock) { score += 6*a.mass + b.mass }
func rockShot(a *rock, b *shot) { score += 7*a.mass + b.mass }
func rockWall(a *rock, b *wall) { score += 8*a.mass + b.mass }
func shotShot(a *shot, b *shot) { score += 9*a.mass + b.mass }
func shotWall(a *shot, b *wall) { score += 10*a.mass + b.mass }
func wallWall(a *wall, b *wall) { score += 11*a.mass + b.mass }

func newTable() *dispatch.Table {
	t := dispatch.NewTable()
	dispatch.RegisterIn(t, shipShip)
	dispatch.RegisterIn(t, shipRock)
	dispatch.RegisterIn(t, shipShot)
	dispatch.RegisterIn(t, shipWall)
	dispatch.RegisterIn(t, rockRock)
	dispatch.RegisterIn(t, rockShot)
	dispatch.RegisterIn(t, rockWall)
	dispatch.RegisterIn(t, shotShot)
	dispatch.RegisterIn(t, shotWall)
	dispatch.RegisterIn(t, wallWall)
	return t
}

// An actor is what the hand-written ways need of each type.
type actor interface {
	name() string
	meet(actor)
	meetShip(*ship)
	meetRock(*rock)
	meetShot(*shot)
	meetWall(*wall)
}

func (*ship) name() string       { return "ship" }
func (s *ship) meet(o actor)     { o.meetShip(s) }
func (s *ship) meetShip(o *ship) { shipShip(o, s) }
func (s *ship) meetRock(o *rock) { shipRock(s, o) }
func (s *ship) meetShot(o *shot) { shipShot(s, o) }
func (s *ship) meetWall(o *wall) { shipWall(s, o) }

func (*rock) name() string       { return "rock" }
func (r *rock) meet(o actor)     { o.meetRock(r) }
func (r *rock) meetShip(o *ship) { shipRock(o, r) }
func (r *rock) meetRock(o *rock) { rockRock(o, r) }
func (r *rock) meetShot(o *shot) { rockShot(r, o) }
func (r *rock) meetWall(o *wall) { rockWall(r, o) }

func (*shot) name() string       { return "shot" }
func (s *shot) meet(o actor)     { o.meetShot(s) }
func (s *shot) meetShip(o *ship) { shipShot(o, s) }
func (s *shot) meetRock(o *rock) { rockShot(o, s) }
func (s *shot) meetShot(o *shot) { shotShot(o, s) }
func (s *shot) meetWall(o *wall) { shotWall(s, o) }

func (*wall) name() string       { return "wall" }
func (w *wall) meet(o actor)     { o.meetWall(w) }
func (w *wall) meetShip(o *ship) { shipWall(o, w) }
func (w *wall) meetRock(o *rock) { rockWall(o, w) }
func (w *wall) meetShot(o *shot) { shotWall(o, w) }
func (w *wall) meetWall(o *wall) { wallWall(o, w) }

func meetBySwitch(a, b any) {
	switch a := a.(type) {
	case *ship:
		switch b := b.(type) {
		case *ship:
			shipShip(a, b)
		case *rock:
			shipRock(a, b)
		case *shot:
			shipShot(a, b)
		case *wall:
			shipWall(a, b)
		}
	case *rock:
		switch b := b.(type) {
		case *ship:
			shipRock(b, a)
		case *rock:
			rockRock(a, b)
		case *shot:
			rockShot(a, b)
		case *wall:
			rockWall(a, b)
		}
	case *shot:
		switch b := b.(type) {
		case *ship:
			shipShot(b, a)
		case *rock:
			rockShot(b, a)
		case *shot:
			shotShot(a, b)
		case *wall:
			shotWall(a, b)
		}
	case *wall:
		switch b := b.(type) {
		case *ship:
			shipWall(b, a)
		case *rock:
			rockWall(b, a)
		case *shot:
			shotWall(b, a)
		case *wall:
			wallWall(a, b)
		}
	}
}

// byNames has both orders of each pair, so that a call is one look-up.
var byNames = map[[2]string]func(a, b actor){
	{"ship", "ship"}: func(a, b actor) { shipShip(a.(*ship), b.(*ship)) },
	{"ship", "rock"}: func(a, b actor) { shipRock(a.(*ship), b.(*rock)) },
	{"ship", "shot"}: func(a, b actor) { shipShot(a.(*ship), b.(*shot)) },
	{"ship", "wall"}: func(a, b actor) { shipWall(a.(*ship), b.(*wall)) },
	{"rock", "ship"}: func(a, b actor) { shipRock(b.(*ship), a.(*rock)) },
	{"rock", "rock"}: func(a, b actor) { rockRock(a.(*rock), b.(*rock)) },
	{"rock", "shot"}: func(a, b actor) { rockShot(a.(*rock), b.(*shot)) },
	{"rock", "wall"}: func(a, b actor) { rockWall(a.(*rock), b.(*wall)) },
	{"shot", "ship"}: func(a, b actor) { shipShot(b.(*ship), a.(*shot)) },
	{"shot", "rock"}: func(a, b actor) { rockShot(b.(*rock), a.(*shot)) },
	{"shot", "shot"}: func(a, b actor) { shotShot(a.(*shot), b.(*shot)) },
	{"shot", "wall"}: func(a, b actor) { shotWall(a.(*shot), b.(*wall)) },
	{"wall", "ship"}: func(a, b actor) { shipWall(b.(*ship), a.(*wall)) },
	{"wall", "rock"}: func(a, b actor) { rockWall(b.(*rock), a.(*wall)) },
	{"wall", "shot"}: func(a, b actor) { shotWall(b.(*shot), a.(*wall)) },
	{"wall", "wall"}: func(a, b actor) { wallWall(a.(*wall), b.(*wall)) },
}
