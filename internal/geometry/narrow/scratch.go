package narrow

import (
	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/geom"
)

// Scratch is what one query at a time needs on the heap. The zero Scratch is
// ready, and none carries anything from one query to the next.
type Scratch struct {
	A, B Slot
	Call
	faces []geom.Manifold
}

var pool scratch.Pool[Scratch]

// Borrow returns scratch for a caller that has none of its own. A free loan may keep the shapes of its last query alive.
func Borrow() *scratch.Loan[Scratch] { return pool.Borrow() }
