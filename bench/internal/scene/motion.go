package scene

import "math/rand/v2"

// DT is the length of a step, in seconds.
const DT = 1.0 / 60

// Motion plays a scene. Each engine has its own, and pays for it in its step.
type Motion struct {
	// States has the moving bodies, in the scene's order.
	States []State
	// Replaced lists the bodies that the last Advance put new ones in place of.
	Replaced []int32

	scene  *Scene
	random dice
	order  []int32 // every index of States, shuffled in part to choose Replaced
}

// NewMotion returns s at its start.
func NewMotion(s *Scene) *Motion {
	m := &Motion{States: make([]State, s.Moving()), scene: s, random: newDice(2)}
	for i := range m.States {
		m.States[i] = s.Bodies[i].State
		if s.Replaced > 0 {
			m.order = append(m.order, int32(i))
		}
	}
	return m
}

// Advance goes one step on.
func (m *Motion) Advance() {
	if m.scene.Erratic {
		m.jolt()
	}
	states := m.States
	for _, room := range m.scene.Rooms {
		m.travel(states[:room.Bodies], room.Corner)
		states = states[room.Bodies:]
	}
	m.replace()
}

func (m *Motion) travel(states []State, corner Vec) {
	side, wraps := m.scene.Side, m.scene.Wraps
	for i := range states {
		s := &states[i]
		s.Pos[0], s.Vel[0] = advance(s.Pos[0], s.Vel[0], corner[0], corner[0]+side, wraps)
		s.Pos[1], s.Vel[1] = advance(s.Pos[1], s.Vel[1], corner[1], corner[1]+side, wraps)
		s.Angle += s.Spin * DT
	}
}

// advance moves along one axis, between walls at low and high.
func advance(x, v, low, high float64, wraps bool) (newX, newV float64) {
	x += v * DT
	if x >= low && x <= high {
		return x, v
	}
	near, far := low, high
	if x > high {
		near, far = high, low
	}
	if wraps {
		return far + (x - near), v
	}
	return near - (x - near), -v
}

// jolt defeats any guess from the last velocity. One body in ten also darts.
func (m *Motion) jolt() {
	for i := range m.States {
		limit := float64(speed)
		if m.random.IntN(10) == 0 {
			limit *= 30
		}
		m.States[i].Vel = m.random.velocity(limit)
	}
}

func (m *Motion) replace() {
	m.Replaced = m.order[:m.scene.Replaced]
	for i := range m.Replaced {
		j := i + m.random.IntN(len(m.order)-i)
		m.order[i], m.order[j] = m.order[j], m.order[i]
		m.States[m.order[i]].Pos = m.random.point(Vec{}, m.scene.Side)
	}
}

// dice draws the quantities of a scene.
type dice struct{ *rand.Rand }

func newDice(stream uint64) dice { return dice{rand.New(rand.NewPCG(1, stream))} }

func (d dice) within(limit float64) float64 { return (2*d.Float64() - 1) * limit }

func (d dice) velocity(limit float64) Vec { return Vec{d.within(limit), d.within(limit)} }

func (d dice) point(corner Vec, side float64) Vec {
	return Vec{corner[0] + d.Float64()*side, corner[1] + d.Float64()*side}
}
