package rollback

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
)

// A welcome is what a player who joins late is sent.
type welcome struct {
	Turn   int
	World  []byte
	Fields map[collide.ID]stats
}

func (g *game) welcome(t *testing.T, turn int) []byte {
	state, err := g.AppendState(nil)
	require.NoError(t, err)
	w := welcome{Turn: turn, World: state, Fields: map[collide.ID]stats{}}
	for id, p := range collide.InState[piece](g.World) {
		fields := p.self().stats
		foe, _ := p.self().foe.Resolve(g.World)
		fields.Foe = collide.IDOf(foe)
		w.Fields[id] = fields
	}
	return must(json.Marshal(w))
}

// join returns a new game that has been sent a welcome.
func join(t *testing.T, s setup, message []byte) *game {
	var w welcome
	require.NoError(t, json.Unmarshal(message, &w))
	g := newGame(s)
	g.setRules(w.Turn)
	require.NoError(t, g.LoadState(w.World, func(id collide.ID, typeName string) (collide.Object, error) {
		p := newPiece(types[slices.IndexFunc(types, func(t *meta.Type) bool { return t.Name() == typeName })])
		fields, sent := w.Fields[id]
		require.True(t, sent)
		p.self().stats = fields
		if fields.Oval {
			p.self().SetShape(customShape)
		}
		return p, nil
	}))
	for _, p := range collide.InState[piece](g.World) {
		a := p.self()
		foe, _ := collide.Find[piece](g.World, a.stats.Foe)
		a.foe, a.stats.Foe = collide.HandleOf(foe), 0
	}
	return g
}
