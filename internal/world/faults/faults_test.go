package faults_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/world/faults"
)

func TestReportGivesEachErrorOnce(t *testing.T) {
	var r faults.Report
	first, second := errors.New("first"), errors.New("second")
	r.Add(nil)
	require.NoError(t, r.Take())
	for _, err := range []error{first, second, first} {
		r.Add(err)
	}
	require.EqualError(t, r.Take(), "first\nsecond")
	require.NoError(t, r.Take())

	r.Add(fmt.Errorf("wrapped: %w", first))
	r.Add(second)
	r.Forget(first)
	assert.Equal(t, second, r.Take())
}

func TestReportCountsAFloodAndKeepsTheContactLimit(t *testing.T) {
	var r faults.Report
	var wg sync.WaitGroup
	for i := range 100 {
		wg.Go(func() { r.Add(fmt.Errorf("fault %d", i)) })
	}
	wg.Wait()
	r.Add(faults.ErrTooManyContacts)
	err := r.Take()
	require.ErrorIs(t, err, faults.ErrTooManyContacts)
	assert.ErrorContains(t, err, "and 84 more errors")
}
