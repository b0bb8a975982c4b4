package simd

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"
)

func TestEachExtensionIsNeeded(t *testing.T) {
	actual := cpu.X86
	defer func() { cpu.X86 = actual }()
	needed := []*bool{&cpu.X86.HasAVX, &cpu.X86.HasAVX2, &cpu.X86.HasPOPCNT, &cpu.X86.HasBMI1}
	for _, has := range needed {
		*has = true
	}
	require.True(t, Usable())
	for _, has := range needed {
		*has = false
		require.False(t, Usable())
		*has = true
	}
}
