package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Version is the version of the format that is written, and the newest that is read.
const Version = 2

// Every version starts with the magic and its own number.
const (
	magic       = "CAROM\x00"
	versionAt   = len(magic)
	lengthAt    = versionAt + 2
	headerSize  = lengthAt + 8
	trailerSize = crc32.Size
)

// appendHeader starts a state, whose length appendTrailer fills in.
func appendHeader(b []byte) []byte {
	b = binary.LittleEndian.AppendUint16(append(b, magic...), Version)
	return binary.LittleEndian.AppendUint64(b, 0)
}

// appendTrailer finishes the state that starts at b[start].
func appendTrailer(b []byte, start int) []byte {
	state := b[start:]
	binary.LittleEndian.PutUint64(state[lengthAt:], uint64(len(state)+trailerSize))
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(state))
}

// unframe checks the header and the trailer, and returns what lies between them.
func unframe(data []byte) (body []byte, version uint16, err error) {
	if !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]) {
		return nil, 0, errors.New("the data is not a state from AppendState")
	}
	if len(data) < headerSize+trailerSize {
		return nil, 0, fmt.Errorf("the data is cut short: it has only %d bytes", len(data))
	}
	version = binary.LittleEndian.Uint16(data[versionAt:])
	length := binary.LittleEndian.Uint64(data[lengthAt:])
	end := len(data) - trailerSize
	switch {
	case version > Version:
		return nil, 0, fmt.Errorf("the data has version %d of the format, newer than version %d, which this release reads; upgrade Carom", version, Version)
	case version == 0:
		return nil, 0, errors.New("the data is corrupt: the format has no version 0")
	case length > uint64(len(data)):
		return nil, 0, fmt.Errorf("the data is cut short: it has %d of its %d bytes", len(data), length)
	case length < uint64(len(data)):
		return nil, 0, fmt.Errorf("the data has %d bytes, and the state in it only %d; pass just what AppendState appended", len(data), length)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, 0, errors.New("the data is corrupt: its CRC does not match")
	}
	return data[headerSize:end], version, nil
}
