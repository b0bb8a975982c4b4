// Asteroids is a vector arcade game in which every collision goes through Carom.
//
// Run it with no flags to play, or with -help to list them. With no display, an
// autopilot plays a short game and prints a summary.
package main

import (
	"io"
	"os"
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status.
func run(args []string, stdout, stderr io.Writer) int {
	o := newOptions(stdout, stderr)
	return o.Run(args, func() error {
		o.Headless = o.Headless || o.gif != "" || o.rollback > 0
		return o.Play(o.playInWindow, o.playHeadless)
	})
}
