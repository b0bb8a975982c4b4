package narrow

import "iter"

// NewGrid returns a *shapes.Grid with the given tiles, each at its column and row. Unlike
// shapes.NewGrid, it takes no time for the empty cells. Package shapes installs it.
var NewGrid func(cols, rows int, cell vec, tiles iter.Seq2[[2]int, any]) (any, error)
