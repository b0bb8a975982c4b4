package main

import (
	"fmt"
	"math"
	"strings"
)

const (
	tableHead = `| Scene | Pairs | Carom, ms | Chipmunk tree, ms | Chipmunk hash, ms | Box2D (Go), ms | Over Box2D (Go) | Over Chipmunk |
| --- | --: | --: | --: | --: | --: | --: | --: |
`
	tableNote = `Times are medians for one step on one worker. "Over Chipmunk" takes the better of its tree and its hash.
Pair counts were equal in every step, except where a percentage follows Box2D's time: it has no
capsules, and its stand-in with square ends found that many more pairs.
`
	blank = "–"
)

// table returns the results in Markdown.
func table(results []result) string {
	var rows, excuses strings.Builder
	for _, res := range results {
		fmt.Fprintf(&rows, "| %s |\n", strings.Join(res.cells(), " | "))
		if res.excuse != "" {
			fmt.Fprintf(&excuses, "\n- %s: %s.", res.Name, res.excuse)
		}
	}
	return tableHead + rows.String() + "\n" + tableNote + excuses.String() + "\n"
}

func (res result) cells() []string {
	cells := []string{res.Name, blank}
	if len(res.runs) > 0 {
		cells[1] = fmt.Sprintf("%.0f", res.runs[0].meanPairs())
	}
	for _, engine := range allEngines {
		cells = append(cells, res.timeCell(res.fastest(engine)))
	}
	return append(cells, ratioCell(res.speedUp(box2D)), ratioCell(res.speedUp(chipmunkTree, chipmunkHash)))
}

// speedUp is Carom's over the best of some engines, or 0 if either side did not run.
func (res result) speedUp(engines ...string) float64 {
	own, peer := res.fastest(carom), res.fastest(engines...)
	if own == nil || peer == nil {
		return 0
	}
	return peer.ms / own.ms
}

func (res result) timeCell(r *run) string {
	if r == nil {
		return blank
	}
	if r.approximate && r != res.runs[0] {
		return fmt.Sprintf("%s (%+.1f%%)", figure(r.ms), 100*r.excess(res.runs[0]))
	}
	return figure(r.ms)
}

// ratioCell rounds down, so that it never flatters.
func ratioCell(ratio float64) string {
	if ratio == 0 {
		return blank
	}
	return fmt.Sprintf("%.1f×", math.Floor(ratio*10)/10)
}

// figure gives three digits, with no exponent.
func figure(x float64) string {
	decimals := min(max(2-int(math.Floor(math.Log10(x))), 0), 4)
	return fmt.Sprintf("%.*f", decimals, x)
}
