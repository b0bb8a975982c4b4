// Package levels holds the platformer's own level, which opens in Tiled.
package levels

import "embed"

// Files has the map and its tileset. The tileset's image is only for the editor.
//
//go:embed *.tmx *.tsx
var Files embed.FS

// First is the name of the map.
const First = "meadow.tmx"
