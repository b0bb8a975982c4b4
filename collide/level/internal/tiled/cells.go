package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/carom/carom/collide/level/internal/source"
)

// A cellDecoder decodes the data of layers. It keeps its decompressors, since an
// infinite map has thousands of small chunks.
type cellDecoder struct {
	gzip gzip.Reader
	zlib io.ReadCloser
	zstd *zstd.Decoder

	bytes [4 * batch]byte
	gids  [batch]uint32
}

// batch is how many cells are decompressed at a time.
const batch = 1024

// decode hands the count gids of a layer or a chunk to take, some at a time. take may change them.
func (d *cellDecoder) decode(raw *rawCells, encoding, compression string, count int, take func([]uint32) error) error {
	text := raw.Text
	switch {
	case bytes.HasPrefix(raw.JSON, []byte("[")):
		text, encoding = raw.JSON[1:len(raw.JSON)-1], "csv"
	case raw.JSON != nil:
		var s string
		if json.Unmarshal(raw.JSON, &s) != nil {
			return errors.New("the data is neither an array nor a string")
		}
		text = []byte(s)
	}
	gids, err := raw.Elements.gids, raw.Elements.err
	switch encoding {
	case "":
		err = cmp.Or(err, source.CheckCount(len(gids), count))
	case "csv":
		gids, err = source.Cells(text, count)
	case "base64":
		return d.decodeBase64(text, compression, count, take)
	default:
		err = fmt.Errorf("the encoding %.24q is unknown; save the map as CSV or Base64", encoding)
	}
	if err != nil {
		return err
	}
	return take(gids)
}

func (d *cellDecoder) decodeBase64(text []byte, compression string, count int, take func([]uint32) error) error {
	data, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return err
	}
	stream, err := d.open(data, compression, count)
	size := 0
	for err == nil {
		// io.ReadFull would hide whether the data ends or is cut short.
		filled := 0
		for n := 0; filled < len(d.bytes) && err == nil; filled += n {
			n, err = stream.Read(d.bytes[filled:])
		}
		if size += filled; size > 4*count {
			return fmt.Errorf("the data has more than the %d cells that the size calls for", count)
		}
		gids := d.gids[:filled/4]
		for i := range gids {
			gids[i] = binary.LittleEndian.Uint32(d.bytes[4*i:])
		}
		if err := take(gids); err != nil {
			return err
		}
	}
	if !errors.Is(err, io.EOF) {
		return fmt.Errorf("cannot decompress the data as %.24q: %w", compression, err)
	}
	return source.CheckCount(size/4, count)
}

// open returns the decompressed data of count cells.
func (d *cellDecoder) open(data []byte, compression string, count int) (io.Reader, error) {
	switch compression {
	case "":
		return bytes.NewReader(data), nil
	case "zstd":
		return d.openZstd(data, count)
	case "gzip":
		return &d.gzip, d.gzip.Reset(bytes.NewReader(data))
	case "zlib":
		return d.openZlib(data)
	}
	return nil, errors.New("the compression is unknown; save the map with gzip, zlib, Zstandard or none")
}

func (d *cellDecoder) openZlib(data []byte) (_ io.Reader, err error) {
	if reusable, ok := d.zlib.(zlib.Resetter); ok {
		return d.zlib, reusable.Reset(bytes.NewReader(data), nil)
	}
	d.zlib, err = zlib.NewReader(bytes.NewReader(data))
	return d.zlib, err
}

func (d *cellDecoder) openZstd(data []byte, count int) (_ io.Reader, err error) {
	if d.zstd == nil {
		// With no concurrency it starts no goroutine, and so needs no Close.
		if d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1)); err != nil {
			return nil, err
		}
	}
	// The decoder allocates the window that a frame claims. Allow what any writer may
	// use, or else what the cells and the data can really fill.
	const usualWindow, bestRatio = 8 << 20, 32 << 10 // a block of 4 bytes gives at most 128 kB
	window := max(usualWindow, min(4*uint64(count), bestRatio*uint64(len(data))))
	return d.zstd, d.zstd.ResetWithOptions(bytes.NewReader(data), zstd.WithDecoderMaxWindow(window))
}

// isEmpty reports whether there is no data at all, as in a blank layer of an infinite map.
func (raw *rawCells) isEmpty() bool {
	return len(bytes.TrimSpace(raw.Text)) == 0 && len(raw.Elements.gids) == 0 && len(bytes.Trim(raw.JSON, `[]" `)) == 0
}
