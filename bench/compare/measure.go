package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

// measure times the two binaries in dir. A first run of the working tree's
// side tells which benchmarks there are. Then the sides take turns at one
// benchmark after another, so that both meet the machine in the same state.
func measure(o options, dir string) (*results, error) {
	launcher, err := launcher(o)
	if err != nil {
		return nil, err
	}
	run := func(side int, pattern, benchtime string) (string, error) {
		command := append(launcher[:len(launcher):len(launcher)], binary(o, dir, side),
			"-test.run=^$", "-test.bench="+pattern, "-test.benchtime="+benchtime)
		return output("", nil, command[0], command[1:]...)
	}
	listing, err := run(now, o.bench, "1x")
	if err != nil {
		return nil, err
	}
	names := benchmarksIn(listing)
	if len(names) == 0 {
		return nil, fmt.Errorf("no benchmark matches %q", o.bench)
	}
	all := &results{}
	for _, name := range names {
		for turn := range sides * o.rounds {
			side := (turn + turn/sides) % sides // the side that goes first changes with each round
			printed, err := run(side, exactly(name), o.benchtime)
			if err != nil {
				return nil, err
			}
			all.read(side, printed)
		}
	}
	return all, nil
}

// launcher returns the words that come before a binary in the command that runs it.
func launcher(o options) ([]string, error) {
	if !o.wasm {
		return nil, nil
	}
	root, err := output("", nil, "go", "env", "GOROOT")
	return []string{filepath.Join(root, "lib", "wasm", "go_js_wasm_exec")}, err
}

// exactly returns the pattern that selects one benchmark and no other.
func exactly(name string) string {
	return "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
