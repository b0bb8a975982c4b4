package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPrintsWhatItsCommentSays(t *testing.T) {
	out, err := exec.Command("go", "run", ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Equal(t, "ship at [0 0] hit a *main.Asteroid\nship at [9 0] hit a *main.Comet\n", string(out))
}
