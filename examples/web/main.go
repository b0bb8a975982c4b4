// Web builds the games for the browser, and serves them on this computer or
// writes them to a folder. Run it from anywhere in the repository.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// The page has its own list of these, with each game's touch controls.
var games = []string{"asteroids", "breakout", "horde", "platformer"}

//go:embed index.html
var page []byte

func main() {
	log.SetFlags(0)
	out := flag.String("out", "", "write the site to this `folder`, and do not serve it")
	address := flag.String("http", "localhost:8000", "the `address` at which to serve")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	var err error
	if *out != "" {
		err = build(*out)
	} else {
		err = serve(*address)
	}
	if err != nil {
		log.Fatal("web: ", err)
	}
}

// build writes the page, Go's support script and each game into a folder.
func build(site string) error {
	if err := os.MkdirAll(site, 0o777); err != nil {
		return err
	}
	for _, game := range games {
		log.Printf("building %s.wasm", game)
		cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(site, game+".wasm"),
			"github.com/carom/carom/examples/"+game)
		cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("cannot build %s: %w", game, err)
		}
	}
	// The script must come from the Go that built the games.
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("cannot find wasm_exec.js: %w", err)
	}
	script, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(site, "wasm_exec.js"), script, 0o666),
		os.WriteFile(filepath.Join(site, "index.html"), page, 0o666),
	)
}

// serve builds the site in a temporary folder, and serves it until it is interrupted.
func serve(address string) (err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with -http", err)
	}
	site, err := os.MkdirTemp("", "carom-web")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(site)) }()

	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := build(site); err != nil {
		return err
	}
	log.Printf("open http://%s", listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- http.Serve(listener, http.FileServer(http.Dir(site))) }()
	select {
	case err := <-failed:
		return err
	case <-interrupted.Done():
		return nil
	}
}
