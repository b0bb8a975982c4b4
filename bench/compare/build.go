package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The two sides of a comparison.
const (
	base = iota
	now
	sides
)

// binary returns where the benchmarks of one side are built to.
func binary(o options, dir string, side int) string {
	name := [sides]string{"base", "now"}[side]
	if o.wasm {
		return filepath.Join(dir, name+".wasm")
	}
	return filepath.Join(dir, name+".exe") // Windows needs the extension, and no other system minds it
}

// output runs a command in dir. Its error includes all that the command printed.
func output(dir string, env []string, name string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), env...), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String()), nil
}

// build compiles the working tree's benchmarks into dir, once with its own
// library and once with that of the base commit.
func build(o options, dir string, progress io.Writer) (err error) {
	root, err := output("", nil, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := compile(o, root, binary(o, dir, now)); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "carom-base")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	tree, err := checkOut(root, o.base, scratch)
	if err != nil {
		return err
	}
	return compileWhatFits(o, tree, binary(o, dir, base), progress)
}

// checkOut writes the files of a commit below scratch, with the working tree's
// benchmarks and module files in place of its own, and returns their folder.
func checkOut(root, commit, scratch string) (string, error) {
	tree, ownIndex := filepath.Join(scratch, "tree"), []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}
	if _, err := output(root, ownIndex, "git", "read-tree", "--end-of-options", commit); err != nil {
		return "", err
	}
	if _, err := output(root, ownIndex, "git", "checkout-index", "--all", "--prefix", tree+"/"); err != nil {
		return "", err
	}
	bench := filepath.Join(tree, "bench")
	if err := os.RemoveAll(bench); err != nil {
		return "", err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(tree, name), content, 0o644); err != nil {
			return "", err
		}
	}
	return tree, os.CopyFS(bench, os.DirFS(filepath.Join(root, "bench")))
}

func compile(o options, tree, to string) error {
	var env []string
	if o.wasm {
		env = []string{"GOOS=js", "GOARCH=wasm"}
	}
	// With -trimpath the build cache serves a commit from any folder, and -e lists every error.
	_, err := output(tree, env, "go", "test", "-c", "-vet=off", "-trimpath", "-gcflags=-e", "-tags", o.tags, "-o", to, "./bench")
	return err
}

// compileWhatFits deletes the files of benchmarks that do not compile, and then
// those that depended on them, until the rest do.
func compileWhatFits(o options, tree, to string, progress io.Writer) error {
	for {
		err := compile(o, tree, to)
		if err == nil {
			return nil
		}
		files := blamed(err.Error())
		if len(files) == 0 {
			return err
		}
		for _, file := range files {
			if err := os.Remove(filepath.Join(tree, file)); err != nil {
				return err
			}
			_, _ = fmt.Fprintf(progress, "left out of %s: %s\n", o.base, file)
		}
	}
}

var errorInBench = regexp.MustCompile(`(?m)^(bench[/\\]\S+\.go):\d+:\d+: `)

// blamed returns the files of benchmarks that the go command's messages find fault with.
func blamed(messages string) (files []string) {
	for _, match := range errorInBench.FindAllStringSubmatch(messages, -1) {
		files = append(files, match[1])
	}
	slices.Sort(files)
	return slices.Compact(files)
}
