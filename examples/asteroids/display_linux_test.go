package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestMain lets a test start this binary as the game. Ebitengine runs only
// once in a process, and what it does at start-up is part of what is tested.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_ASTEROIDS") != "" {
		main()
	}
	m.Run()
}

func TestNoDisplayPlaysHeadless(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); err == nil {
		t.Skip("Ebitengine would draw on the framebuffer")
	}
	for _, display := range []string{"", "not a display"} {
		var stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-frames", "60")
		cmd.Env = append(os.Environ(), "RUN_AS_ASTEROIDS=1", "WAYLAND_DISPLAY=", "DISPLAY="+display)
		cmd.Stderr = &stderr
		stdout, err := cmd.Output()
		require.NoError(t, err, stderr.String())
		assert.Contains(t, stderr.String(), "no display")
		assert.Equal(t, summary(t, "-headless", "-frames", "60"), string(stdout))
	}
}
