// Peers times Carom beside Chipmunk2D and a Go port of Box2D, on the same scenes
// in alternating rounds. It checks that they find as many pairs as each other,
// prints a table in Markdown and writes a chart.
//
//	go run -C bench/peers .
//	go run -C bench/peers . -scenes swarm10k,mixed -engines carom,chipmunk-hash -rounds 15
//
// It needs a C compiler and Chipmunk2D 7, which is libchipmunk-dev in Debian.
// Debian builds it with its assertions on, and it then says "Debug Enabled" as it
// starts. To link a faster build, put -L and its directory in CGO_LDFLAGS.
//
// It fails if the engines disagree.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type options struct {
	scenes, engines, chart string
	rounds                 int
	small                  bool
}

func main() {
	var o options
	flag.StringVar(&o.scenes, "scenes", strings.Join(trialNames(), ","), "the scenes to run")
	flag.StringVar(&o.engines, "engines", strings.Join(allEngines, ","), "the engines to run")
	flag.StringVar(&o.chart, "chart", filepath.Join(os.TempDir(), "carom-peers.svg"), "where to write the chart")
	flag.IntVar(&o.rounds, "rounds", 9, "how many turns each engine gets in each scene")
	flag.BoolVar(&o.small, "small", false, "shrink the scenes, to check the pair counts quickly")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := compare(o, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func compare(o options, out, progress io.Writer) error {
	results, err := measureAll(o, progress)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(out, table(results)); err != nil {
		return err
	}
	if err := os.WriteFile(o.chart, []byte(chart(results)), 0o644); err != nil {
		return err
	}
	_, _ = fmt.Fprintln(progress, "wrote", o.chart)
	return nil
}

func measureAll(o options, progress io.Writer) (results []result, err error) {
	scenes, sceneErr := choose("scene", o.scenes, trialNames())
	engines, engineErr := choose("engine", o.engines, allEngines)
	if err := errors.Join(sceneErr, engineErr); err != nil {
		return nil, err
	}
	if o.rounds < 1 {
		return nil, errors.New("-rounds must be at least 1")
	}
	for _, t := range allTrials() {
		if !slices.Contains(scenes, t.Name) {
			continue
		}
		size := t.Full
		if o.small {
			size = t.Small
		}
		_, _ = fmt.Fprintf(progress, "%d/%d %s ", len(results)+1, len(scenes), t.Name)
		res, err := measure(t, t.Build(size), engines, o.rounds, progress)
		_, _ = fmt.Fprintln(progress)
		if err != nil {
			return nil, err
		}
		results = append(results, res)
	}
	return results, nil
}

func trialNames() (names []string) {
	for _, t := range allTrials() {
		names = append(names, t.Name)
	}
	return names
}

// choose returns the names in a list with commas, in the order of known.
func choose(what, list string, known []string) ([]string, error) {
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no %s is named %q; there are %s", what, name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !slices.Contains(names, name) }), nil
}
