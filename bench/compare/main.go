// Compare times the benchmarks of the working tree against a commit, in
// alternating rounds, and prints the median of each figure in a table.
//
//	go run ./bench/compare                                 # the main scenes, against HEAD
//	go run ./bench/compare -base ce01785 -bench 'Rocks'    # against the first release
//	go run ./bench/compare -base ce01785 -all              # every figure of docs/performance.md
//	go run ./bench/compare -tags purego                    # without assembly
//	go run ./bench/compare -wasm                           # under Node
//
// Both sides run the working tree's benchmarks, so only the library differs. A
// file of benchmarks that needs newer API than the commit has is left out on
// that side, and its figures stand alone.
//
// To build on a busy machine and time on a quiet one, give -build DIR and
// later -from DIR.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"
)

const mainScenes = "Step$/^(swarm1k|swarm10k|swarm100k|mixed|level|bullets)$"

type options struct {
	base, tags  string
	wasm, all   bool
	build, from string

	bench, benchtime string
	rounds           int
}

func main() {
	var o options
	flag.StringVar(&o.base, "base", "HEAD", "the `commit` to compare with")
	flag.StringVar(&o.tags, "tags", "", "build `tags` for both sides, such as purego")
	flag.BoolVar(&o.wasm, "wasm", false, "build for the browser, and run under Node")
	flag.BoolVar(&o.all, "all", false, "run the whole suite: natively, without assembly, and under Node")
	flag.StringVar(&o.build, "build", "", "only build both sides, into this `folder`")
	flag.StringVar(&o.from, "from", "", "only time the sides that -build left in this `folder`")
	flag.StringVar(&o.bench, "bench", mainScenes, "the benchmarks to run, as a `pattern` of go test")
	flag.StringVar(&o.benchtime, "benchtime", (200 * time.Millisecond).String(), "the `length` of one turn, as in go test")
	flag.IntVar(&o.rounds, "rounds", 9, "how many turns each side gets at each benchmark")
	flag.Parse()
	if flag.NArg() > 0 || o.rounds < 1 || o.build != "" && o.from != "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := compare(o, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func compare(o options, out, progress io.Writer) (err error) {
	parts := []part{{tags: o.tags, wasm: o.wasm, bench: o.bench}}
	if o.all {
		parts = suite
	}
	if o.build != "" {
		return buildParts(o, parts, o.build, progress)
	}
	dir := o.from
	if dir == "" {
		if dir, err = os.MkdirTemp("", "carom-compare"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
		if err := buildParts(o, parts, dir, progress); err != nil {
			return err
		}
	}
	for _, p := range parts {
		results, err := measure(p.apply(o), p.folder(dir))
		if err != nil {
			return err
		}
		if p.title != "" {
			_, _ = fmt.Fprintf(out, "\n%s\n", p.title)
		}
		if err := results.print(out); err != nil {
			return err
		}
	}
	return nil
}
