package main

import (
	"cmp"
	"io"
	"path/filepath"
)

// A part is some benchmarks that are built and timed in one way, and share a table.
type part struct {
	title, bench string
	benchtime    string // a count, for benchmarks that spend most of their time in setting up
	tags         string
	wasm         bool
}

const portableScenes = "Step$/^(swarm10k|mixed|level|bullets|dense|dense-pushed)$"

// suite has the benchmarks behind docs/performance.md.
var suite = []part{
	{title: "A step", bench: "Step$/^(swarm1k|swarm10k|swarm100k|mixed|level|bullets|dense|dense-pushed|wrap|churn|rest)$"},
	{title: "Without assembly", bench: portableScenes, tags: "purego"},
	{title: "Under Node", bench: portableScenes, wasm: true},
	{title: "Workers", bench: "Workers$"},
	{title: "Memory", bench: "Scale$/^(1000|10000|100000)$", benchtime: "5x"},
	{title: "Sweeps and concave shapes", bench: "Benchmark(Diagonal|SweptBullets|BulletsAndRay|Bounces|Swings|ChainOfLinks|PushOut|Rocks|ShapeContact)$"},
	{title: "Awkward games", bench: "Growth$", benchtime: "2x"},
	{title: "Queries and sliding", bench: "Benchmark(Query|AtInCompound|RayOnGrid|TwoGoroutines|Slide|SlideOnGrid|SlideOut|MoveThenQuery|Cave|Visible)$"},
	{title: "Crowds", bench: "Crowd$|SlideAll$//^5000$|FromOneSpot$/^5000$", benchtime: "20x"},
	{title: "Dispatch", bench: "Benchmark(Collide|Call|Dispatch|DispatchFunc|Families)$"},
	{title: "Many types", bench: "Benchmark(Types|TypesHeap|TypesThatObserveAll)$", benchtime: "3x"},
	{title: "Grids and levels", bench: "Benchmark(Grid.*|LoadLevel|FromImage)$"},
	{title: "Saved state", bench: "Benchmark(Snapshot|Rollback)$", benchtime: "30x"},
}

func (p part) apply(o options) options {
	o.bench, o.benchtime, o.tags, o.wasm = p.bench, cmp.Or(p.benchtime, o.benchtime), p.tags, p.wasm
	return o
}

// folder returns where below dir the part's binaries lie. Parts that are built alike share it.
func (p part) folder(dir string) string {
	if p.wasm {
		return filepath.Join(dir, "wasm"+p.tags)
	}
	return filepath.Join(dir, "native"+p.tags)
}

func buildParts(o options, parts []part, dir string, progress io.Writer) error {
	built := map[string]bool{}
	for _, p := range parts {
		if folder := p.folder(dir); !built[folder] {
			built[folder] = true
			if err := build(p.apply(o), folder, progress); err != nil {
				return err
			}
		}
	}
	return nil
}
