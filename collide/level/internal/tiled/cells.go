package tiled

import (
	"bytes"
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
}

// decode returns the count gids that a layer or a chunk holds.
func (d *cellDecoder) decode(raw *rawCells, encoding, compression string, count int) ([]uint32, error) {
	text := raw.Text
	switch {
	case bytes.HasPrefix(raw.JSON, []byte("[")):
		return source.Cells(raw.JSON[1:len(raw.JSON)-1], count)
	case raw.JSON != nil:
		var s string
		if json.Unmarshal(raw.JSON, &s) != nil {
			return nil, errors.New("the data is neither an array nor a string")
		}
		text = []byte(s)
	}
	switch encoding {
	case "":
		if raw.Elements.err != nil {
			return nil, raw.Elements.err
		}
		return raw.Elements.gids, source.CheckCount(len(raw.Elements.gids), count)
	case "csv":
		return source.Cells(text, count)
	case "base64":
		return d.decodeBase64(text, compression, count)
	}
	return nil, fmt.Errorf("the encoding %.24q is unknown; save the map as CSV or Base64", encoding)
}

func (d *cellDecoder) decodeBase64(text []byte, compression string, count int) ([]uint32, error) {
	data, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, err
	}
	data, err = d.decompress(data, compression, 4*count)
	switch {
	case errors.Is(err, zstd.ErrDecoderSizeExceeded) || len(data) > 4*count:
		return nil, fmt.Errorf("the data has more than the %d cells that the size calls for", count)
	case err != nil:
		return nil, fmt.Errorf("cannot decompress the data as %.24q: %w", compression, err)
	case len(data) < 4*count:
		return nil, source.CheckCount(len(data)/4, count)
	}
	gids := make([]uint32, count)
	_, err = binary.Decode(data, binary.LittleEndian, gids)
	return gids, err
}

// decompress stops soon after size bytes. It allocates by what the data holds,
// not by size, which is only a claim.
func (d *cellDecoder) decompress(data []byte, compression string, size int) ([]byte, error) {
	var stream io.Reader
	var err error
	switch compression {
	case "":
		return data, nil
	case "zstd":
		return d.decompressZstd(data, size)
	case "gzip":
		stream, err = &d.gzip, d.gzip.Reset(bytes.NewReader(data))
	case "zlib":
		stream, err = d.openZlib(data)
	default:
		err = errors.New("the compression is unknown; save the map with gzip, zlib, Zstandard or none")
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(size)+1))
}

func (d *cellDecoder) openZlib(data []byte) (_ io.Reader, err error) {
	if reusable, ok := d.zlib.(zlib.Resetter); ok {
		return d.zlib, reusable.Reset(bytes.NewReader(data), nil)
	}
	d.zlib, err = zlib.NewReader(bytes.NewReader(data))
	return d.zlib, err
}

func (d *cellDecoder) decompressZstd(data []byte, size int) (_ []byte, err error) {
	if d.zstd == nil {
		// With no stream to read it starts no goroutine, and so needs no Close.
		d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	const bestRatio = 32 << 10 // a block of 4 bytes gives at most 128 kB
	return d.zstd.DecodeAll(data, make([]byte, 0, min(int64(size), int64(len(data))*bestRatio)))
}

// isEmpty reports whether there is no data at all, as in a blank layer of an infinite map.
func (raw *rawCells) isEmpty() bool {
	return len(bytes.TrimSpace(raw.Text)) == 0 && len(raw.Elements.gids) == 0 && len(bytes.Trim(raw.JSON, `[]" `)) == 0
}
