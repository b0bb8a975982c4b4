package main

import (
	"fmt"
	"slices"
	"strings"
)

// The chart's layout, in pixels.
const (
	chartWidth = 720
	chartTop   = 62
	barLeft    = 115
	barLength  = 420
	barPitch   = 13
	rowPitch   = 3*barPitch + 12
)

// The chart has no background, so its colours are mid-tones that show on white and on black.
const ink = "#757e8a"

var series = []struct {
	label, colour string
	engines       []string
}{
	{"Carom", "#2f81f7", []string{carom}},
	{"Chipmunk2D (C), better index", "#d9822b", []string{chipmunkTree, chipmunkHash}},
	{"Box2D (Go port)", "#8b949e", []string{box2D}},
}

// chart returns an SVG picture of the results that have something to compare.
func chart(results []result) string {
	var body strings.Builder
	y := chartTop
	for _, res := range results {
		if len(res.runs) > 1 {
			drawRow(&body, res, y)
			y += rowPitch
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="11" fill="%[3]s">
<text x="%[4]d" y="20" font-size="14" font-weight="bold">Speed on one core, each scene to its own scale: longer is faster</text>
%[5]s%[6]s</svg>
`, chartWidth, y, ink, barLeft, legend(results), body.String())
}

// legend names the engines that have run.
func legend(results []result) string {
	var svg strings.Builder
	x := barLeft
	for _, s := range series {
		if !slices.ContainsFunc(results, func(res result) bool { return res.fastest(s.engines...) != nil }) {
			continue
		}
		drawBar(&svg, x, 34, 11, s.colour, s.label)
		x += 40 + 6*len(s.label)
	}
	return svg.String()
}

func drawRow(svg *strings.Builder, res result, y int) {
	fmt.Fprintf(svg, `<text x="%d" y="%d" font-size="13" text-anchor="end">%s</text>`+"\n", barLeft-10, y+barPitch+10, res.Name)
	best := res.fastest(allEngines...)
	for i, s := range series {
		r := res.fastest(s.engines...)
		if r == nil {
			continue
		}
		label := figure(r.ms) + " ms"
		if speedUp := res.speedUp(chipmunkTree, chipmunkHash); r.engine == carom && speedUp > 0 {
			label += ", " + ratioCell(speedUp) + " Chipmunk"
		}
		drawBar(svg, barLeft, y+i*barPitch, barLength*best.ms/r.ms, s.colour, label)
	}
}

func drawBar(svg *strings.Builder, x, y int, length float64, colour, label string) {
	fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%.1f" height="11" rx="2" fill="%s"/>`, x, y, length, colour)
	fmt.Fprintf(svg, `<text x="%.1f" y="%d">%s</text>`+"\n", float64(x)+length+5, y+10, label)
}
