// Package browser_test plays the built games in headless Chromium.
package browser_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// patience is long, since a machine with no graphics card draws WebGL in software.
const patience = 2 * time.Minute

// site serves the built site as an ordinary static server would.
var site http.Handler

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "carom-site")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	build := exec.Command("go", "run", "-C", "..", ".", "-out", folder)
	if output, err := build.CombinedOutput(); err != nil {
		log.Panicf("cannot build the site: %v\n%s", err, output)
	}
	site = http.FileServer(http.Dir(folder))
	m.Run()
}

// siteWith is the site with one file served in another way.
func siteWith(file string, serve http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.Handle("/"+file, serve)
	return mux
}

// A tab is a browser of its own, and a server on localhost.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string
}

func newTab(t *testing.T, server http.Handler, flags ...string) tab {
	host := httptest.NewServer(server)
	t.Cleanup(host.Close)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WindowSize(640, 560),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")) // it has no business elsewhere
	for _, flag := range append(flags, "enable-unsafe-swiftshader", "disable-component-update", "disable-quic") {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return tab{t, ctx, host.URL}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

func get[T any](b tab, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, action)
	require.NoError(b.t, err)
	return result
}

func (b tab) open(game string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.url + "/?game=" + game))
}

// until waits for something to come true, and names it if it never does.
func (b tab) until(what string, done func() bool) {
	b.t.Helper()
	deadline, _ := b.ctx.Deadline()
	for !done() {
		if time.Until(deadline) < patience/4 {
			b.t.Fatalf("waited in vain for %s; the page says %q", what, b.text())
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// text returns the words that a reader can see.
func (b tab) text() string { return get(b, chromedp.Evaluate[string](`document.body.innerText`)) }

func (b tab) untilItSays(words string) {
	b.t.Helper()
	b.until(words, func() bool {
		return get(b, chromedp.Evaluate[bool](fmt.Sprintf(`document.body.innerText.includes(%q)`, words)))
	})
}

// picture returns the pixels of a band across the screen, clear of a phone's buttons.
func (b tab) picture() []byte {
	b.t.Helper()
	screen, err := png.Decode(bytes.NewReader(get(b, chromedp.CaptureScreenshot())))
	require.NoError(b.t, err)
	size := screen.Bounds().Size()
	band := image.NewRGBA(image.Rect(0, size.Y/5, size.X, size.Y*4/5))
	draw.Draw(band, band.Rect, screen, band.Rect.Min, draw.Src)
	return band.Pix
}

func (b tab) untilDrawn() {
	b.t.Helper()
	b.do(chromedp.WaitReady("canvas"))
	b.until("the game's picture", func() bool {
		lit, pixels := 0, b.picture()
		for i := 0; i < len(pixels); i += 4 {
			if max(pixels[i], pixels[i+1], pixels[i+2]) > 100 {
				lit++
			}
		}
		return lit > 100 && get(b, chromedp.Evaluate[bool](`document.querySelector("main").hidden`))
	})
}

// still waits until the picture stays the same over several of the browser's frames, and returns it.
func (b tab) still() (picture []byte) {
	b.t.Helper()
	b.until("a still picture", func() bool {
		picture = b.picture()
		b.do(chromedp.Evaluate[chromedp.Void](`(async () => { for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame) })()`,
			chromedp.EvalAwaitPromise))
		return bytes.Equal(picture, b.picture())
	})
	return picture
}

// answers checks that an input changes a picture that was still.
func (b tab) answers(what string, input chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	before := b.still()
	b.do(input)
	b.until("an answer to "+what, func() bool { return !bytes.Equal(before, b.picture()) })
}
