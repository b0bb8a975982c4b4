package ldtk

import "encoding/json"

// These structs mirror LDtk's files. Whole numbers have 32 bits, so that a file
// reads the same on every target.

type rawProject struct {
	rawWorld
	Version  json.RawMessage `json:"jsonVersion"` // a number in the very first files
	Worlds   []rawWorld      `json:"worlds"`
	GridSize int32           `json:"defaultGridSize"`
	Defs     *struct {
		Layers   []layerDef   `json:"layers"`
		Entities []entityDef  `json:"entities"`
		Tilesets []tilesetDef `json:"tilesets"`
	} `json:"defs"`
	Layers json.RawMessage `json:"layerInstances"` // only in the file of one level
}

type rawWorld struct {
	Name   string     `json:"identifier"`
	Layout string     `json:"worldLayout"`
	Levels []rawLevel `json:"levels"`
}

type layerDef struct {
	UID    int32 `json:"uid"`
	Values []struct {
		Value *uint32 `json:"value"` // old files number the values from 1
		Name  string  `json:"identifier"`
		Group int32   `json:"groupUid"`
	} `json:"intGridValues"`
	Groups []struct {
		UID  int32  `json:"uid"`
		Name string `json:"identifier"`
	} `json:"intGridValuesGroups"`
	TilePivotX      float64 `json:"tilePivotX"`
	TilePivotY      float64 `json:"tilePivotY"`
	ParallaxX       float64 `json:"parallaxFactorX"`
	ParallaxY       float64 `json:"parallaxFactorY"`
	ParallaxScaling *bool   `json:"parallaxScaling"`
}

type entityDef struct {
	UID      int32    `json:"uid"`
	Width    float64  `json:"width"`
	Height   float64  `json:"height"`
	PivotX   float64  `json:"pivotX"`
	PivotY   float64  `json:"pivotY"`
	Tags     []string `json:"tags"`
	TileMode string   `json:"tileRenderMode"`

	TileOpacity *float64 `json:"tileOpacity"`
	Borders     [4]int32 `json:"nineSliceBorders"`
}

type tilesetDef struct {
	UID      int32  `json:"uid"`
	Name     string `json:"identifier"`
	Path     string `json:"relPath"`
	Width    int32  `json:"pxWid"`
	GridSize int32  `json:"tileGridSize"`
	Spacing  int32  `json:"spacing"`
	Padding  int32  `json:"padding"`
	Tags     []struct {
		Name  string  `json:"enumValueId"`
		Tiles []int32 `json:"tileIds"`
	} `json:"enumTags"`
	Data []struct {
		Tile int32  `json:"tileId"`
		Text string `json:"data"`
	} `json:"customData"`
}

type rawLevel struct {
	Name       string     `json:"identifier"`
	IID        string     `json:"iid"`
	X          float64    `json:"worldX"`
	Y          float64    `json:"worldY"`
	Depth      int32      `json:"worldDepth"`
	Width      float64    `json:"pxWid"`
	Height     float64    `json:"pxHei"`
	Background string     `json:"__bgColor"`
	External   string     `json:"externalRelPath"`
	Fields     []rawField `json:"fieldInstances"`
	Layers     []rawLayer `json:"layerInstances"`

	Picture       string  `json:"bgRelPath"`
	PictureMode   string  `json:"bgPos"`
	PicturePivotX float64 `json:"bgPivotX"`
	PicturePivotY float64 `json:"bgPivotY"`
	PicturePlace  *struct {
		Corner [2]float64 `json:"topLeftPx"`
		Scale  [2]float64 `json:"scale"`
		Crop   [4]float64 `json:"cropRect"`
	} `json:"__bgPos"`
}

type rawLayer struct {
	Name     string   `json:"__identifier"`
	Type     string   `json:"__type"`
	Def      int32    `json:"layerDefUid"`
	Cols     int32    `json:"__cWid"`
	Rows     int32    `json:"__cHei"`
	GridSize int32    `json:"__gridSize"`
	Opacity  *float64 `json:"__opacity"`
	Visible  *bool    `json:"visible"`
	Tileset  int32    `json:"__tilesetDefUid"`

	OffsetX    *float64 `json:"__pxTotalOffsetX"`
	OffsetY    *float64 `json:"__pxTotalOffsetY"`
	OwnOffsetX float64  `json:"pxOffsetX"` // the whole offset in files that have no total
	OwnOffsetY float64  `json:"pxOffsetY"`

	IntGrid    json.RawMessage `json:"intGridCsv"`
	OldIntGrid []struct {
		Cell  int32 `json:"coordId"`
		Value int32 `json:"v"` // one less than the value
	} `json:"intGrid"`
	AutoTiles []rawTile   `json:"autoLayerTiles"`
	Tiles     []rawTile   `json:"gridTiles"`
	Entities  []rawEntity `json:"entityInstances"`
}

type rawTile struct {
	Corner  [2]float64 `json:"px"`
	Source  [2]int32   `json:"src"`
	Flips   int32      `json:"f"`
	ID      *int32     `json:"t"`
	Opacity *float64   `json:"a"`
}

type rawEntity struct {
	Name   string     `json:"__identifier"`
	IID    string     `json:"iid"`
	Def    int32      `json:"defUid"`
	Pos    []float64  `json:"px"`
	Pivot  []float64  `json:"__pivot"`
	Width  *float64   `json:"width"`
	Height *float64   `json:"height"`
	Fields []rawField `json:"fieldInstances"`
	Tags   []string   `json:"__tags"`
	Tile   struct {
		Tileset int32    `json:"tilesetUid"`
		X       int32    `json:"x"`
		Y       int32    `json:"y"`
		W       int32    `json:"w"`
		H       int32    `json:"h"`
		OldRect [4]int32 `json:"srcRect"`
	} `json:"__tile"`
}

type rawField struct {
	Name  string          `json:"__identifier"`
	Value json.RawMessage `json:"__value"`
}
