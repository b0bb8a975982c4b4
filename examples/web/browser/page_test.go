package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

var games = []string{"asteroids", "breakout", "platformer"}

var phone = chromedp.EmulateViewport(390, 700, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait)

func button(key string) string { return fmt.Sprintf("#controls button[value=%s]", key) }

func TestEachGameDrawsAndAnswersKeys(t *testing.T) {
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			b := newTab(t, site)
			b.do(chromedp.Navigate(b.url), chromedp.Click(fmt.Sprintf(`a[href="?game=%s"]`, game)))
			b.untilDrawn()
			assert.Empty(t, b.text(), "a desktop has no touch controls")
			b.do(chromedp.KeyEvent("p"))
			b.answers("the overlay's key", chromedp.KeyEvent("o"))
		})
	}
}

func TestEachGameAnswersTouch(t *testing.T) {
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			b := newTab(t, site)
			b.do(phone)
			b.open(game)
			b.untilDrawn()
			if game == "breakout" { // the only one that stands still until it is played
				b.answers("steering", chromedp.Tap(button("ArrowLeft")))
			}
			b.do(chromedp.Tap(button("KeyP")))
			b.answers("the pause button", chromedp.Tap(button("KeyP")))
		})
	}
}

func TestMissingWebGLIsExplained(t *testing.T) {
	b := newTab(t, site, "disable-webgl2")
	for _, game := range games {
		b.open(game)
		b.untilItSays("Cannot play " + game + ": this browser has no WebGL 2")
	}
}

func TestAnyTypeOfFileWillDo(t *testing.T) {
	b := newTab(t, siteWith("asteroids.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		site.ServeHTTP(w, r)
	}))
	b.open("asteroids")
	b.untilDrawn()
}

func TestABadFileIsNamed(t *testing.T) {
	// Some servers answer with their home page for a file that they lack.
	homePage := func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!DOCTYPE html>") }
	for file, want := range map[string]string{"asteroids.wasm": "asteroids.wasm did not load", "wasm_exec.js": "wasm_exec.js is missing"} {
		for _, serve := range []http.HandlerFunc{http.NotFound, homePage} {
			b := newTab(t, siteWith(file, serve))
			b.open("asteroids")
			b.untilItSays(want)
		}
	}
}

func TestAnUnknownGameGetsTheMenu(t *testing.T) {
	b := newTab(t, site)
	b.open("<b>chess")
	b.untilItSays("Cannot play <b>chess: there is no such game")
	assert.Contains(t, b.text(), "asteroids")
}

func TestAGameThatStopsSaysWhy(t *testing.T) {
	b := newTab(t, siteWith("wasm_exec.js", func(w http.ResponseWriter, r *http.Request) {
		// This script runs after the page has looked for WebGL, so only the game finds it gone.
		script := httptest.NewRecorder()
		site.ServeHTTP(script, r)
		_, _ = io.WriteString(w, script.Body.String()+";HTMLCanvasElement.prototype.getContext = () => null")
	}))
	b.open("asteroids")
	b.untilItSays("it has stopped")
	assert.Contains(t, b.text(), "the graphics driver failed")
}

func TestAPhoneCanReadTheProgress(t *testing.T) {
	b := newTab(t, siteWith("asteroids.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "4000000")
		_, _ = w.Write(make([]byte, 1_000_000))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	b.do(phone)
	b.open("asteroids")
	b.untilItSays("Loading asteroids.wasm: 1.0 of 4.0 MB")
	assert.InDelta(t, 0.25, get(b, chromedp.Evaluate[float64](`document.querySelector("progress").value`)), 0.02)
	assert.Equal(t, 390, get(b, chromedp.Evaluate[int](`innerWidth`)), "the page is not shrunk to fit")
}
