package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/scene"
)

func TestEnginesAgreeOnSmallScenes(t *testing.T) {
	for _, trial := range allTrials() {
		t.Run(trial.Name, func(t *testing.T) {
			res, err := measure(trial, trial.Build(trial.Small), allEngines, 2, io.Discard)
			require.NoError(t, err)
			if res.excuse == "" {
				require.Len(t, res.runs, len(allEngines))
			}
			for _, r := range res.runs {
				require.Positive(t, r.meanPairs(), r.engine)
			}
		})
	}
}

// Between circles there is only one right normal and depth, so this shows that
// every handler reads them.
func TestHandlersReadTheSameContacts(t *testing.T) {
	res, err := measure(trial{hash: swarmHash}, scene.Swarm(200), allEngines, 1, io.Discard)
	require.NoError(t, err)
	for _, r := range res.runs[1:] {
		for step, want := range res.runs[0].tallies {
			require.InEpsilon(t, want.Sum, r.tallies[step].Sum, 1e-9, r.engine)
		}
	}
}

func TestCheckCatchesDisagreement(t *testing.T) {
	against := func(rays int, approximate bool, tallies ...scene.Tally) error {
		own := &run{engine: carom, tallies: []scene.Tally{{Pairs: 100, Sum: 1}, {Pairs: 100, Sum: 1}}}
		return result{trial: trial{rays: rays}, runs: []*run{own, {approximate: approximate, tallies: tallies}}}.check()
	}
	require.ErrorContains(t, against(0, false, scene.Tally{Pairs: 101}, scene.Tally{Pairs: 99}), "101 and 100 pairs in step 1")
	require.ErrorContains(t, against(100, false, scene.Tally{Pairs: 100, Sum: 1.001}), "fractions")
	require.ErrorContains(t, against(0, true, scene.Tally{Pairs: 120}), "on average")
	require.NoError(t, against(0, true, scene.Tally{Pairs: 103}))
}

func TestSpeedUpUsesChipmunksBetterIndex(t *testing.T) {
	runs := []*run{{engine: carom, ms: 1}, {engine: chipmunkTree, ms: 9}, {engine: chipmunkHash, ms: 4}}
	require.Contains(t, table([]result{{runs: runs}}), "| 4.0× |\n")
}

func TestCompareWritesTableAndChart(t *testing.T) {
	o := options{scenes: "wrap,level", engines: "box2d,carom", rounds: 1, small: true, chart: filepath.Join(t.TempDir(), "chart.svg")}
	var out strings.Builder
	require.NoError(t, compare(o, &out, io.Discard))
	require.Regexp(t, `\| level \|.*%\)`, out.String())
	require.Contains(t, out.String(), "- wrap: no peer")

	data, err := os.ReadFile(o.chart)
	require.NoError(t, err)
	var svg struct {
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal(data, &svg))
	require.Contains(t, svg.Texts, "level")
}

func TestBadOptions(t *testing.T) {
	for want, o := range map[string]options{
		`no scene is named "swarm"`: {scenes: "swarm", engines: carom, rounds: 1},
		`no engine is named ""`:     {scenes: "level", rounds: 1},
		"at least 1":                {scenes: "level", engines: carom},
	} {
		require.ErrorContains(t, compare(o, io.Discard, io.Discard), want)
	}
}
