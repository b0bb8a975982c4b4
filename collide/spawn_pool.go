package collide

import (
	"github.com/carom/carom/internal/base/paged"
	"github.com/carom/carom/internal/base/slots"
)

// A spawnPool is a store.Pool for one type. It needs no generations, since the
// world's handles name slots of the store.
type spawnPool[T any] struct {
	objects paged.Array[T]
	made    uint32 // how many places have ever been used
	free    slots.Set
}

// New returns a zeroed object in the lowest free place.
func (p *spawnPool[T]) New() *T {
	place, reused := p.free.Next(0)
	if reused {
		p.free.Remove(place)
		p.objects.Zero(place)
	} else {
		place = p.made
		p.objects.Reserve(place)
		p.made++
	}
	return p.objects.At(place)
}

func (p *spawnPool[T]) Holds(object any) bool {
	place, ok := p.objects.IndexOf(object.(*T))
	return ok && place < p.made && !p.free.Has(place)
}

// Free makes the memory reusable at once, as the world has already waited out the frame.
func (p *spawnPool[T]) Free(object any, id uint64) {
	place, _ := p.objects.IndexOf(object.(*T))
	p.objects.Zero(place) // lets the garbage collector have what it points to
	p.free.Add(place)
	if b := stateOf(object.(Object)); b != nil {
		b.Retire(object, id)
	}
}

func (p *spawnPool[T]) Reclaim(object any) {
	place, _ := p.objects.IndexOf(object.(*T))
	p.free.Remove(place)
}
