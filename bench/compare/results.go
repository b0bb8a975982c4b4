package main

import (
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/carom/carom/bench/internal/rounds"
)

// A figure is one number that one benchmark reports, with its value in each round.
type figure struct {
	benchmark, unit string
	values          [sides][]float64
}

// results holds the figures in the order that they first came in.
type results struct{ figures []*figure }

// parse splits a line such as "BenchmarkStep/level-2  1000  412 ns/op  7 pairs"
// into the benchmark's name and its values, each followed by its unit.
func parse(line string) (name string, values []string, ok bool) {
	fields := strings.Fields(line)
	if len(fields) < 4 || !strings.HasPrefix(line, "Benchmark") {
		return "", nil, false
	}
	name = strings.TrimSuffix(fields[0], "-"+strconv.Itoa(runtime.GOMAXPROCS(0)))
	return strings.TrimPrefix(name, "Benchmark"), fields[2:], true
}

func benchmarksIn(printed string) (names []string) {
	for line := range strings.Lines(printed) {
		if name, _, ok := parse(line); ok {
			names = append(names, name)
		}
	}
	return names
}

// read takes in what one side printed in one turn.
func (r *results) read(side int, printed string) {
	for line := range strings.Lines(printed) {
		name, values, _ := parse(line)
		for ; len(values) >= 2; values = values[2:] {
			if value, err := strconv.ParseFloat(values[0], 64); err == nil {
				f := r.figure(name, values[1])
				f.values[side] = append(f.values[side], value)
			}
		}
	}
}

func (r *results) figure(benchmark, unit string) *figure {
	i := slices.IndexFunc(r.figures, func(f *figure) bool { return f.benchmark == benchmark && f.unit == unit })
	if i < 0 {
		i, r.figures = len(r.figures), append(r.figures, &figure{benchmark: benchmark, unit: unit})
	}
	return r.figures[i]
}

// print writes a table of every figure that is not zero on both sides. The
// last column is the range of the ratio over the rounds, which shows the noise.
func (r *results) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "benchmark\tunit\tbase\tnow\tbase/now\trange")
	for _, f := range r.figures {
		if slices.ContainsFunc(slices.Concat(f.values[:]...), func(v float64) bool { return v != 0 }) {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", f.benchmark, f.unit, strings.Join(f.cells(), "\t"))
		}
	}
	return table.Flush()
}

func (f *figure) cells() []string {
	cells := []string{"-", "-", "-", "-"}
	var medians [sides]float64
	for side, values := range f.values {
		if len(values) > 0 {
			medians[side] = rounds.Median(slices.Clone(values))
			cells[side] = strconv.FormatFloat(medians[side], 'g', 9, 64)
		}
	}
	if len(f.values[base]) != len(f.values[now]) || medians[now] == 0 {
		return cells
	}
	ratios := slices.Clone(f.values[base])
	for i, value := range f.values[now] {
		ratios[i] /= value
	}
	cells[2] = fmt.Sprintf("%.2f", medians[base]/medians[now])
	cells[3] = fmt.Sprintf("%.2f-%.2f", slices.Min(ratios), slices.Max(ratios))
	return cells
}
