// Package breeds has hundreds of Go types of object, in three families.
package breeds

import (
	"slices"

	"github.com/carom/carom/collide"
)

// The parents of the three families.
type (
	// Hunter is meant to have a rule with Prey.
	Hunter struct{ collide.Body }
	// Prey is meant to have a rule with Hunter.
	Prey struct{ collide.Body }
	// Plant is meant to have no rule.
	Plant struct{ collide.Body }
)

// Each T makes one more type in each family.
type (
	hunter[T any] struct{ Hunter }
	prey[T any]   struct{ Prey }
	plant[T any]  struct{ Plant }
)

// A Maker returns a new object of one type.
type Maker func() collide.Object

// All returns the makers of 300 types, with the three families in turn.
func All() []Maker {
	return slices.Concat(sixty[int8](), sixty[int16](), sixty[int32](), sixty[int64](), sixty[int]())
}

func sixty[T any]() []Maker {
	return slices.Concat(twelve[[1]T](), twelve[[2]T](), twelve[[3]T](), twelve[[4]T](), twelve[[5]T]())
}

func twelve[T any]() []Maker {
	return slices.Concat(three[[1]T](), three[[2]T](), three[[3]T](), three[[4]T]())
}

func three[T any]() []Maker {
	return []Maker{
		func() collide.Object { return new(hunter[T]) },
		func() collide.Object { return new(prey[T]) },
		func() collide.Object { return new(plant[T]) },
	}
}
