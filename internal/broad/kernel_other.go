//go:build !amd64 || purego

package broad

import "github.com/carom/carom/internal/geom"

func overlapBox(n *node, r *geom.Rect) uint64 { return overlapBoxGo(n, r) }

func overlapNodes(a, b *node) uint64 { return overlapNodesGo(a, b) }

func bounds(n *node, r *geom.Rect) { boundsGo(n, r) }

func sweep(n *node, s *slab, when *[width]float64) uint64 { return sweepGo(n, s, when) }
