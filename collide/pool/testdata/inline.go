// Package inline is compiled by TestResolveInlines.
package inline

import "github.com/carom/carom/collide/pool"

type rock struct{ x float64 }

func exists(p *pool.Pool[rock], h pool.Handle[rock]) bool {
	_, ok := h.Resolve(p)
	return ok
}
