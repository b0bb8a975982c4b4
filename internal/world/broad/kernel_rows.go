package broad

import "github.com/carom/carom/internal/geometry/geom"

// These are the two longest loops of the rows, in plain Go. The assembly file beside this has their AVX2 twins.

// addSmallGo adds boxes for as long as it has room and they are lower than a row and not
// much wider. It returns how many it has added. Its twin takes four at once, so may stop earlier.
func addSmallGo(r *rows, boxes []geom.Rect, items []uint32, flags uint64) (done int) {
	sx, sy, out, n := r.scale.X, r.scale.Y, r.unsorted[:cap(r.unsorted)], uint(len(r.unsorted))
	for ; done < len(items) && n+1 < uint(len(out)); done++ {
		b := &boxes[items[done]]
		x0, y0, x1, y1 := quantum(b.Min.X, sx), quantum(b.Min.Y, sy), quantum(b.Max.X, sx), quantum(b.Max.Y, sy)
		if (x1-x0)>>1|(y1-y0) >= 1<<rowBits {
			break
		}
		// It writes an entry for the next row too, and counts that only if the box reaches there.
		box, key := pack(x0, y0, x1, y1), y0>>rowBits*r.stride+x0<<quantumShift+uint64(items[done])<<flagBits+flags
		out[n+1], out[n] = entry{box, key + r.stride + isGuest}, entry{box, key}
		n += 1 + uint((y0^y1)>>rowBits&1)
	}
	r.unsorted = r.unsorted[:n]
	return done
}

// A window is a block of the sorted boxes or keys, and those that scan looks at after it.
type window = [block + lookahead + 1]uint64

// scanGo tests each entry of a block against the lookahead after it. It sets a bit of hits for each
// overlap, and one of more for each entry that may reach farther. lap masks the quanta of the table.
func scanGo(boxes, keys *window, lap uint64) (hits, more uint64) {
	for i := block - 1; i >= 0; i-- {
		reach := reachOf(boxes[i])
		apart := (((reach-boxes[i+1])&signs>>1|(reach-boxes[i+2])&signs)>>1|(reach-boxes[i+3])&signs)>>1 | (reach-boxes[i+4])&signs
		apart |= apart << 32
		hits = hits<<lookahead | (apart|apart<<16)>>(64-lookahead)
		more = 2*more + (lastQuantum(boxes[i], keys[i], lap)|(1<<cellBits-1)-keys[i+lookahead+1]>>quantumShift&lap)>>63
	}
	return ^hits, more ^ (1<<block - 1)
}
