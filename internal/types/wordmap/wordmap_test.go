package wordmap

import (
	"sync"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
)

var keys [1000]byte

func TestReadersSeeTheFirstValueWhileTheMapGrows(t *testing.T) {
	var m Map[int]
	assert.Nil(t, m.Get(unsafe.Pointer(&keys)))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i := range keys {
				key := unsafe.Pointer(&keys[i])
				assert.Equal(t, i, *m.Add(key, i))
				assert.Equal(t, i, *m.Add(key, -1))
				assert.Equal(t, i/2, *m.Get(unsafe.Pointer(&keys[i/2])))
			}
		})
	}
	wg.Wait()
	assert.Nil(t, m.Get(nil))
	assert.Nil(t, m.Get(unsafe.Pointer(&m)))
}
