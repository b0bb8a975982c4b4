package tiled

import (
	"encoding/json"
	"encoding/xml"
	"slices"
)

// These structs mirror Tiled's files, in XML and JSON at once. Where the two
// formats differ, each has a field of its own.

type rawMap struct {
	XMLName       xml.Name `json:"-"`
	Type          string   `xml:"-" json:"type"`
	Class         string   `xml:"class,attr" json:"class"`
	Orientation   string   `xml:"orientation,attr" json:"orientation"`
	RenderOrder   string   `xml:"renderorder,attr" json:"renderorder"`
	Width         scalar   `xml:"width,attr" json:"width"`
	Height        scalar   `xml:"height,attr" json:"height"`
	TileWidth     scalar   `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight    scalar   `xml:"tileheight,attr" json:"tileheight"`
	Infinite      scalar   `xml:"infinite,attr" json:"infinite"`
	HexSideLength scalar   `xml:"hexsidelength,attr" json:"hexsidelength"`
	StaggerAxis   string   `xml:"staggeraxis,attr" json:"staggeraxis"`
	StaggerIndex  string   `xml:"staggerindex,attr" json:"staggerindex"`
	SkewX         scalar   `xml:"skewx,attr" json:"skewx"`
	SkewY         scalar   `xml:"skewy,attr" json:"skewy"`
	Background    string   `xml:"backgroundcolor,attr" json:"backgroundcolor"`
	rawProperties
	Tilesets []*rawTileset `xml:"tileset" json:"tilesets"`
	Layers   rawLayers     `xml:",any" json:"layers"`
}

type rawLayers []*rawLayer

// UnmarshalXML adds an element if it is a layer, and not editor settings or something that a later Tiled adds.
func (l *rawLayers) UnmarshalXML(d *xml.Decoder, element xml.StartElement) error {
	if !slices.Contains([]string{"layer", "objectgroup", "imagelayer", "group"}, element.Name.Local) {
		return d.Skip()
	}
	*l = append(*l, new(rawLayer))
	return d.DecodeElement((*l)[len(*l)-1], &element)
}

type rawLayer struct {
	XMLName   xml.Name `json:"-"`
	Type      string   `xml:"-" json:"type"`
	Name      string   `xml:"name,attr" json:"name"`
	Class     string   `xml:"class,attr" json:"class"`
	X         scalar   `xml:"x,attr" json:"x"`
	Y         scalar   `xml:"y,attr" json:"y"`
	Width     scalar   `xml:"width,attr" json:"width"`
	Height    scalar   `xml:"height,attr" json:"height"`
	OffsetX   scalar   `xml:"offsetx,attr" json:"offsetx"`
	OffsetY   scalar   `xml:"offsety,attr" json:"offsety"`
	ParallaxX scalar   `xml:"parallaxx,attr" json:"parallaxx"`
	ParallaxY scalar   `xml:"parallaxy,attr" json:"parallaxy"`
	Visible   scalar   `xml:"visible,attr" json:"visible"`
	Opacity   scalar   `xml:"opacity,attr" json:"opacity"`
	Tint      string   `xml:"tintcolor,attr" json:"tintcolor"`
	RepeatX   scalar   `xml:"repeatx,attr" json:"repeatx"`
	RepeatY   scalar   `xml:"repeaty,attr" json:"repeaty"`
	DrawOrder string   `xml:"draworder,attr" json:"draworder"`
	rawProperties
	rawImage

	XMLData         rawData         `xml:"data" json:"-"`
	JSONEncoding    string          `xml:"-" json:"encoding"`
	JSONCompression string          `xml:"-" json:"compression"`
	JSONData        json.RawMessage `xml:"-" json:"data"`
	JSONChunks      []*rawChunk     `xml:"-" json:"chunks"`

	Objects []*rawObject `xml:"object" json:"objects"`
	Layers  rawLayers    `xml:",any" json:"layers"`
}

type rawData struct {
	Encoding    string      `xml:"encoding,attr"`
	Compression string      `xml:"compression,attr"`
	Chunks      []*rawChunk `xml:"chunk"`
	rawCells
}

type rawChunk struct {
	X      scalar `xml:"x,attr" json:"x"`
	Y      scalar `xml:"y,attr" json:"y"`
	Width  scalar `xml:"width,attr" json:"width"`
	Height scalar `xml:"height,attr" json:"height"`
	rawCells
}

type rawCells struct {
	Text     []byte          `xml:",chardata" json:"-"`
	Elements tileElements    `xml:"tile" json:"-"`
	JSON     json.RawMessage `xml:"-" json:"data"`
}

type rawObject struct {
	ID       scalar  `xml:"id,attr" json:"id"`
	Name     *string `xml:"name,attr" json:"name"` // an empty one overrides the template's
	Type     string  `xml:"type,attr" json:"type"`
	Class    string  `xml:"class,attr" json:"class"`
	Template string  `xml:"template,attr" json:"template"`
	GID      scalar  `xml:"gid,attr" json:"gid"`
	X        scalar  `xml:"x,attr" json:"x"`
	Y        scalar  `xml:"y,attr" json:"y"`
	Width    scalar  `xml:"width,attr" json:"width"`
	Height   scalar  `xml:"height,attr" json:"height"`
	Rotation scalar  `xml:"rotation,attr" json:"rotation"`
	Visible  scalar  `xml:"visible,attr" json:"visible"`
	Opacity  scalar  `xml:"opacity,attr" json:"opacity"`
	rawProperties

	Ellipse  mark       `xml:"ellipse" json:"ellipse"`
	Capsule  mark       `xml:"capsule" json:"capsule"`
	Point    mark       `xml:"point" json:"point"`
	Polygon  *rawPoints `xml:"polygon" json:"polygon"`
	Polyline *rawPoints `xml:"polyline" json:"polyline"`
	Text     *struct {
		Text string `xml:",chardata" json:"text"`
	} `xml:"text" json:"text"`
}

type rawPoints struct {
	XML  string `xml:"points,attr"`
	JSON []byte `xml:"-"`
}

// UnmarshalJSON keeps the text, to be read where an error can name the object.
func (p *rawPoints) UnmarshalJSON(text []byte) error {
	p.JSON = append(p.JSON[:0], text...)
	return nil
}

type rawPoint struct {
	X scalar `xml:"x,attr" json:"x"`
	Y scalar `xml:"y,attr" json:"y"`
}

type rawTemplate struct {
	XMLName xml.Name    `json:"-"`
	Type    string      `xml:"-" json:"type"`
	Tileset *rawTileset `xml:"tileset" json:"tileset"`
	Object  *rawObject  `xml:"object" json:"object"`
}

type rawTileset struct {
	XMLName    xml.Name `json:"-"`
	Type       string   `xml:"-" json:"type"`
	FirstGID   scalar   `xml:"firstgid,attr" json:"firstgid"`
	Source     string   `xml:"source,attr" json:"source"`
	Name       string   `xml:"name,attr" json:"name"`
	TileWidth  scalar   `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight scalar   `xml:"tileheight,attr" json:"tileheight"`
	Spacing    scalar   `xml:"spacing,attr" json:"spacing"`
	Margin     scalar   `xml:"margin,attr" json:"margin"`
	Columns    scalar   `xml:"columns,attr" json:"columns"`
	Alignment  string   `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string   `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string   `xml:"fillmode,attr" json:"fillmode"`
	Offset     rawPoint `xml:"tileoffset" json:"tileoffset"`
	Grid       struct {
		Orientation string `xml:"orientation,attr" json:"orientation"`
		Width       scalar `xml:"width,attr" json:"width"`
		Height      scalar `xml:"height,attr" json:"height"`
	} `xml:"grid" json:"grid"`
	rawImage

	XMLTiles  []*rawTile      `xml:"tile" json:"-"`
	JSONTiles json.RawMessage `xml:"-" json:"tiles"` // an array, or before Tiled 1.2 an object by ID

	// Before Tiled 1.2, JSON keeps the properties of tiles apart, by ID.
	OldProperties    map[string]json.RawMessage   `xml:"-" json:"tileproperties"`
	OldPropertyTypes map[string]map[string]string `xml:"-" json:"tilepropertytypes"`
}

type rawTile struct {
	ID     scalar `xml:"id,attr" json:"id"`
	Type   string `xml:"type,attr" json:"type"`
	Class  string `xml:"class,attr" json:"class"`
	X      scalar `xml:"x,attr" json:"x"`
	Y      scalar `xml:"y,attr" json:"y"`
	Width  scalar `xml:"width,attr" json:"width"`
	Height scalar `xml:"height,attr" json:"height"`
	rawProperties
	rawImage
	Collision struct {
		rawProperties
		Objects []*rawObject `xml:"object" json:"objects"`
	} `xml:"objectgroup" json:"objectgroup"`
	Animation []struct {
		Tile     scalar `xml:"tileid,attr" json:"tileid"`
		Duration scalar `xml:"duration,attr" json:"duration"`
	} `xml:"animation>frame" json:"animation"`
}

type rawImage struct {
	XMLImage struct {
		Source string `xml:"source,attr"`
		Width  scalar `xml:"width,attr"`
		Height scalar `xml:"height,attr"`
		Key    string `xml:"trans,attr"`
	} `xml:"image" json:"-"`
	JSONImage       string `xml:"-" json:"image"`
	JSONImageWidth  scalar `xml:"-" json:"imagewidth"`
	JSONImageHeight scalar `xml:"-" json:"imageheight"`
	JSONImageKey    string `xml:"-" json:"transparentcolor"`
}

type rawProperties struct {
	XMLProperties  []*rawProperty    `xml:"properties>property" json:"-"`
	JSONProperties json.RawMessage   `xml:"-" json:"properties"` // an array, or before Tiled 1.2 an object by name
	OldTypes       map[string]string `xml:"-" json:"propertytypes"`
}

type rawProject struct {
	Types []*struct {
		Name    string          `json:"name"`
		Type    string          `json:"type"`
		UseAs   []string        `json:"useAs"`
		Members json.RawMessage `json:"members"`
	} `json:"propertyTypes"`
}

type jsonProperty struct {
	Name       string `json:"name"`
	Type       string `json:"type"`
	CustomType string `json:"propertytype"`
	Value      any    `json:"value"`
}

type rawProperty struct {
	Name       string         `xml:"name,attr"`
	Type       string         `xml:"type,attr"`
	CustomType string         `xml:"propertytype,attr"`
	Value      string         `xml:"value,attr"`
	Lines      string         `xml:",chardata"`
	Members    []*rawProperty `xml:"properties>property"`
	Items      []*rawProperty `xml:"item"`
}
