package collide_test

import (
	"container/list"
	oldrand "math/rand"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type (
	health struct{ hp int }

	// loadedDie is a game's own source of random numbers.
	loadedDie struct{ rolls uint64 }
)

func (d *loadedDie) Uint64() uint64 { d.rolls++; return d.rolls }

func TestSaveNamesEveryFieldThatNeedsATag(t *testing.T) {
	type fighter struct {
		thing
		Stats       *health
		Bag, Stash  []*health
		Mode        any
		Next        func()
		Inbox       chan int
		Gear        [2]struct{ Icons map[string]*int }
		Typo        int `carom:"Deep"`
		PooledIcons pool.Pool[*int]
	}
	s := newScene(t)
	put[ship](s, "s", unit, 0, 0)
	saved := s.save()
	put[fighter](s, "f", unit, 0, 0)
	err := s.Save(saved)
	for _, want := range []string{
		"*collide_test.fighter", "Stats (*collide_test.health)", "Bag (", "Stash (", "Mode (", "Next (", "Inbox (", "Gear.Icons (*int)",
		`Typo, whose tag "Deep"`, "PooledIcons", `carom:"deep"`, `carom:"ref"`, `carom:"-"`,
	} {
		assert.ErrorContains(t, err, want)
	}
	s.restore(saved) // the error left it as it was
	assert.Equal(t, []string{"s"}, s.everyName())
}

func TestWhatIsClearNeedsNoTag(t *testing.T) {
	type prop struct {
		thing
		meta.Tag
		form    shapes.Shape
		outline *shapes.Polygon
		blast   *shapes.Circle
		world   *collide.World
		kind    *meta.Type
		Item    level.Item
		born    time.Time
		Lock    *sync.Mutex
		Target  collide.Handle[*ship]
		Slid    collide.SlideResult
		Contact collide.Contact
		Options []collide.SlideOption
		sparks  pool.Pool[health]
		buckets pool.Buckets
	}
	s := newScene(t)
	p := put[prop](s, "p", unit, 0, 0)
	p.form, p.outline, p.blast, p.world, p.kind, p.born = wedge, hook, &shapes.Circle{Radius: 1}, s.World, meta.For[ship](), time.Now()
	_, spark := p.sparks.New()
	_, ember := pool.AddBucket(&p.buckets, func([]health) {}).New()
	saved := s.save()
	p.form, p.blast.Radius, spark.hp, ember.hp = nil, 2, 1, 1
	s.restore(saved)
	assert.Equal(t, []any{wedge, 1.0, 0, 0}, []any{p.form, p.blast.Radius, spark.hp, ember.hp})
}

func TestDeepFollowsEverythingAndTheInnermostTagWins(t *testing.T) {
	type (
		node struct {
			health
			next    *node
			texture *int `carom:"ref"`
			drawn   int  `carom:"-"`
		}
		fighter struct {
			thing
			own struct {
				ring   *node
				modes  []any
				byKey  map[*health]any
				queue  list.List
				latest atomic.Pointer[health]
				next   func()
			} `carom:"deep"`
			shared struct {
				art   []*int
				stats *health `carom:"deep"`
			} `carom:"ref"`
		}
	)
	s := newScene(t)
	f, ring, texture, hps := put[fighter](s, "f", unit, 0, 0), &node{}, new(int), make([]health, 8)
	ring.next, ring.texture = &node{next: ring}, texture
	f.own.ring, f.own.byKey = ring, map[*health]any{&hps[0]: &hps[1]}
	f.own.modes = []any{nil, 7, "idle", ring, struct{ p *health }{&hps[2]}, struct{ a, b *health }{nil, &hps[3]}, hps[4:5], (*node)(nil), s.World, hook}
	f.own.queue.PushBack(&hps[5])
	f.own.latest.Store(&hps[6])
	f.shared.art, f.shared.stats = []*int{texture}, &hps[7]
	saved := s.save()
	for range 2 {
		for i := range hps {
			hps[i].hp = 1
		}
		second := ring.next
		second.hp, second.drawn, *texture = 1, 1, 1
		ring.next, ring.texture, f.own.modes[3], f.shared.art[0] = nil, nil, nil, nil
		f.own.queue.PushFront(0)
		s.restore(saved)
		assert.Equal(t, make([]health, len(hps)), hps)
		assert.True(t, ring.next == second && second.next == ring && f.own.modes[3] == ring && ring.texture == texture && f.shared.art[0] == texture)
		assert.Equal(t, []int{0, 1, 1, 1}, []int{second.hp, second.drawn, *texture, f.own.queue.Len()})
	}
}

func TestDiceRollTheSameAgain(t *testing.T) {
	type gambler struct {
		thing
		pcg, chaCha *rand.Rand
		old         *oldrand.Rand
		source      rand.Source
		zipf        *rand.Zipf
		own         *rand.Rand `carom:"deep"`
	}
	s := newScene(t)
	g := put[gambler](s, "g", unit, 0, 0)
	g.pcg, g.chaCha, g.old = rand.New(rand.NewPCG(1, 2)), rand.New(rand.NewChaCha8([32]byte{})), oldrand.New(oldrand.NewSource(1))
	g.source, g.zipf, g.own = rand.NewPCG(3, 4), rand.NewZipf(rand.New(rand.NewPCG(5, 6)), 1.1, 1, 1<<40), rand.New(&loadedDie{})
	roll := func() []uint64 {
		return []uint64{g.pcg.Uint64(), g.chaCha.Uint64(), g.old.Uint64(), g.source.Uint64(), g.zipf.Uint64(), g.own.Uint64()}
	}
	saved := s.save()
	first := roll()
	s.restore(saved)
	assert.Equal(t, first, roll())

	g.pcg = g.own
	assert.Regexp(t, `pcg.*loadedDie`, s.Save(saved))
	s.restore(saved)
	assert.Equal(t, first, roll())
}

type swordsman struct {
	thing
	sword  *rock
	target collide.Object
	rival  *swordsman
	shrine *wall `carom:"ref"`
}

// The sword is added for each swing, and a rollback crosses the start of one.
func TestAnObjectInNoWorldIsSavedThroughAPointer(t *testing.T) {
	s, other := newScene(t), newScene(t)
	hero, sword, foreign := put[swordsman](s, "hero", unit, 0, 0), &ice{}, put[ship](other, "foreign", unit, 0, 0)
	hero.sword, hero.target, hero.shrine = &sword.rock, foreign, &wall{}
	hero.rival = &swordsman{rival: hero, target: (*ship)(nil)}
	hero.rival.rival = hero.rival
	saved := s.save()
	swing := func() uint64 {
		require.NoError(t, s.Add(sword, shapes.Segment{B: vec{9, 0}}, hero.Pos()))
		collide.Turn(sword, 0.5)
		sword.name += "!"
		hero.rival.name, foreign.name, hero.shrine.name = "changed", "changed", "changed"
		s.step("")
		return s.Checksum()
	}
	first := swing()
	s.restore(saved)
	assert.Equal(t, []string{"", "", "changed", "changed"}, []string{sword.name, hero.rival.name, foreign.name, hero.shrine.name})
	assert.Equal(t, first, swing())
	assert.Zero(t, testing.AllocsPerRun(20, func() { _ = s.Save(saved) }))
}

func TestAPointerToAPartSavesTheWholeObject(t *testing.T) {
	type boulder struct {
		rock
		cracks int
	}
	s := newScene(t)
	hero, b := put[swordsman](s, "hero", unit, 0, 0), put[boulder](s, "b", unit, 0, 0)
	hero.sword = &b.rock
	s.Remove(b)
	saved := s.save()
	b.cracks++
	s.restore(saved)
	assert.Zero(t, b.cracks)
}

func TestASpawnedObjectComesBackWithItsTaggedFields(t *testing.T) {
	s := newScene(t)
	c := spawnNamed[carrier](s, "c", 0, 0)
	c.drawn = 7
	saved := s.save()
	s.Remove(c)
	s.step("")
	s.restore(saved)
	assert.True(t, s.Has(c))
	assert.Equal(t, 7, c.drawn)
}
