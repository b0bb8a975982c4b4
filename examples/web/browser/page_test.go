package browser_test

import (
	"fmt"
	"image"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var games = []string{"asteroids", "breakout", "horde", "platformer"}

var phone = chromedp.EmulateViewport(390, 700, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait)

func button(key string) string { return fmt.Sprintf("#controls button[value=%s]", key) }

func TestEachGameDrawsAndAnswersKeys(t *testing.T) {
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			b := newTab(t, site)
			b.do(chromedp.Navigate(b.url), chromedp.Click(fmt.Sprintf(`a[href="?game=%s"]`, game)))
			b.untilDrawn()
			assert.Regexp(t, `P\s*pause`, b.text(), "a desktop is told the keys")
			b.do(chromedp.KeyEvent("p"))
			b.answers("the overlay's key", chromedp.KeyEvent("o"))
			b.do(chromedp.KeyEvent(kb.Escape), chromedp.WaitVisible("#menu a"))
		})
	}
}

func TestTheBrowserKeepsItsKeys(t *testing.T) {
	b := newTab(t, site)
	b.open("breakout")
	b.untilDrawn()
	b.do(chromedp.Evaluate[chromedp.Void](`var events = []; addEventListener("keydown", e => e.isTrusted && events.push(e), true)`),
		chromedp.KeyEvent(kb.F5),
		chromedp.KeyEvent("r", chromedp.KeyModifiers(chromedp.ModifierCtrl)),
		chromedp.KeyEvent(kb.ArrowLeft, chromedp.KeyModifiers(chromedp.ModifierAlt)),
		chromedp.KeyEvent(kb.ArrowDown),
		chromedp.KeyEvent(kb.Tab))
	assert.Equal(t, []bool{false, false, false, true, false}, get(b, chromedp.Evaluate[[]bool](`events.map(e => e.defaultPrevented)`)))
	assert.Contains(t, get(b, chromedp.Evaluate[string](`document.activeElement.innerText`)), "menu")
	b.answers("a key, once the focus has left the game", chromedp.KeyEvent("o"))
}

func TestAPausedAsteroidsRewinds(t *testing.T) {
	b := newTab(t, site)
	b.open("asteroids")
	b.untilDrawn()
	b.do(chromedp.KeyEvent("p"))
	b.answers("the rewind key", chromedp.KeyEvent("r"))
	b.still()
}

// checkButtons turns a phone to a size, and checks where the buttons lie.
func checkButtons(b tab, width, height int) {
	b.do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateMobile, chromedp.EmulateTouch))
	boxes := map[string]image.Rectangle{}
	for label, edges := range get(b, chromedp.Evaluate[map[string][4]int](`Object.fromEntries(
		[...document.querySelectorAll("canvas, #controls :is(a, button)")].map(e => {
			const r = e.getBoundingClientRect();
			return [e.innerText || "the game", [r.left, r.top, r.right, r.bottom].map(Math.round)];
		}))`)) {
		box := image.Rect(edges[0], edges[1], edges[2], edges[3])
		assert.True(b.t, box.In(image.Rect(0, 0, width, height)), "%s is on the screen", label)
		assert.GreaterOrEqual(b.t, min(box.Dx(), box.Dy()), 44, "%s is as large as a finger", label)
		for other, taken := range boxes {
			assert.False(b.t, box.Overlaps(taken), "%s covers %s at %d × %d", label, other, width, height)
		}
		boxes[label] = box
	}
	require.Subset(b.t, slices.Collect(maps.Keys(boxes)), []string{"the game", "menu", "restart", "overlay", "pause"})
	assert.Greater(b.t, boxes["pause"].Min.X-boxes["restart"].Max.X, width/2, "restart is far from pause")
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
			b.answers("the overlay's button", chromedp.Tap(button("KeyO")))
			b.answers("the pause button", chromedp.Tap(button("KeyP")))
			assert.NotRegexp(t, `(?i)enter|space|esc`, b.text(), "a phone has no keys")
			for _, size := range [][2]int{{667, 320}, {320, 480}, {390, 700}} {
				checkButtons(b, size[0], size[1])
			}
			b.do(chromedp.Tap("#controls a[href]"), chromedp.WaitVisible("#menu a"))
		})
	}
}

func TestAThumbOnTheStickHoldsArrows(t *testing.T) {
	b := newTab(t, site)
	b.do(phone)
	b.open("horde")
	b.untilDrawn()
	b.do(chromedp.Evaluate[chromedp.Void](`var keys = []; for (const type of ["keydown", "keyup"]) addEventListener(type, e => keys.push(type + " " + e.code), true)`))
	centre := get(b, chromedp.Evaluate[[2]float64](`{ const r = document.querySelector("#stick").getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }`))
	b.do(chromedp.TapXY(centre[0]+30, centre[1]-30), chromedp.TapXY(centre[0]-40, centre[1]+5))
	assert.Equal(t, []string{"keydown ArrowRight", "keydown ArrowUp", "keyup ArrowRight", "keyup ArrowUp", "keydown ArrowLeft", "keyup ArrowLeft"},
		get(b, chromedp.Evaluate[[]string](`keys`)))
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
