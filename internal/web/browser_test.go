package web

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/games/geom"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/recording/rectest"
	"example.com/botd/internal/scene"
)

const (
	patience = time.Minute
	markup   = `<img id="planted" src="icon.svg">`
)

// tab is a page in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if i < 0 {
		t.Skip("Chromium is not installed")
	}
	// Its sandbox does not start in a container, and it opens only this test's pages.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[i]), chromedp.NoSandbox,
		chromedp.DisableGPU, chromedp.WindowSize(1280, 800), chromedp.StartTimeout(patience))
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(ctx)
	t.Cleanup(stop)
	require.NoError(t, chromedp.Do(ctx, chromedp.Navigate("about:blank")))
	return ctx
}

func visit(ctx context.Context, t *testing.T, page Page, fragment string) tab {
	server := httptest.NewServer(page.Handler())
	t.Cleanup(server.Close)
	ctx, cancel := context.WithTimeout(ctx, 3*patience)
	t.Cleanup(cancel)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(server.URL+"/"+fragment))
	b.until(`(addEventListener('error', (e) => { window.failure = e.message; }), document.querySelector('.lane'))`)
	t.Cleanup(func() {
		assert.Empty(t, b.eval(`window.failure ?? document.querySelector('#notice').textContent`))
		b.do(chromedp.Navigate("about:blank"))
	})
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.ctx, steps...))
}

func (b tab) eval(expression string) string {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b, err)
	return result
}

func (b tab) until(condition string) {
	b.Helper()
	for start := time.Now(); b.eval("Boolean("+condition+")") != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			require.Fail(b, "never true: "+condition, b.eval("document.body.innerText"))
		}
	}
}

func (b tab) shows(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent).join().includes(%q)", selector, text))
}

func (b tab) atTick(condition string) {
	b.Helper()
	b.until("Number(document.querySelector('#tick').value) " + condition)
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func TestBrowser(t *testing.T) {
	ctx := startBrowser(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"a user's chart": browseOwnChart, "a picture": browsePicture, "live": browseLive,
	} {
		t.Run(name, func(t *testing.T) { test(ctx, t) })
	}
}

func browseOwnChart(ctx context.Context, t *testing.T) {
	rec, _ := drill(t)
	require.NoError(t, rec.Close("all quiet"))
	b := visit(ctx, t, Page{Recording: rec}, "#bot=0&tick=12")
	b.shows(".row.waiting", "has held for 0.2")
	b.shows(".row.waiting .clause.holds", "nerve4 >= courage3")
	b.shows(".terms", "fit 4")
	assert.Equal(t, "false", b.eval("document.querySelector('#game').checkVisibility()"))

	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.shows(".verdict", "patrol + quiet → chase + quiet")
	b.shows(".leaf.active", "chase,quiet")
	b.shows(".tier.active .tier.active .tier.active > span", "duty")
	b.click("#next-move")
	b.atTick("=== 30")
	b.click(".lane canvas") // in the middle
	b.until("[24, 25].includes(Number(document.querySelector('#tick').value))")

	b.click("[aria-controls=what-if]")
	b.do(chromedp.SendKeys(chromedp.CSS("#what-if input"), "courage = 5 shift=9"+kb.Enter))
	b.shows("#differences", "Would stay in patrol + quiet; went to chase + quiet")
	b.click("#differences button")
	b.atTick("=== 13")

	b.eval("HTMLAnchorElement.prototype.click = function () { window.name = this.download; }, URL.createObjectURL = (blob) => (blob.text().then((text) => { window.saved = text; }), '')")
	b.click("#save")
	b.until("window.saved?.includes('by: [spotted]') && window.name === 'guard_13_test.yaml'")

	b.click("#bots button:last-child")
	b.shows(".lane.chosen", "cook")
	b.atTick("=== 13")
	b.click("#play")
	b.atTick("=== 19")

	b.do(chromedp.EmulateViewport(360, 700))
	b.until("innerWidth === 360 && document.documentElement.scrollWidth <= innerWidth")
}

// dot is a game of one disc in the middle of the stage, which says something odd.
type dot struct{ stage scene.Stage }

type dotFacts struct {
	EnemySeen        bool
	Health, Distance float64
	Weapon           string
}

func (*dot) Configure(fsm.Params) error { return nil }

func (*dot) Observe(now *float64, _ *dotFacts, _ *bot.Events) float64 { return *now }

func (*dot) States() map[string]bot.State[float64, struct{}] { return nil }

func (d *dot) Stage() *scene.Stage { return &d.stage }

func (*dot) Paint(c *scene.Canvas) {
	c.Glyph(0, geom.Vec{X: 50, Y: 50}, 10, 0)
	c.Draw(1, 7)
	c.Say(markup)
}

func playDot(t *testing.T, rec *recording.Recording, ticks int) {
	mind := &dot{scene.Stage{Max: geom.Vec{X: 100, Y: 100}, Styles: []scene.Style{
		{Form: scene.Glyph, Layer: "disc", Tone: scene.Foe, Path: scene.Disc, Fill: 1}, {Form: scene.Figure, Name: "luck"},
	}}}
	watch := rec.Watch("", func(*bot.Core) scene.Painter { return mind })
	b, err := bot.New(bot.Options{Name: markup, Personality: rectest.Sentry(t), Watch: watch}, mind)
	require.NoError(t, err)
	for tick := range ticks {
		b.Act(new(float64(tick)), &struct{}{})
	}
}

func TestLateBotWithItsOwnClockComesAfter(t *testing.T) {
	rec := rectest.Start(t, "")
	playDot(t, rec, 10)
	playDot(t, rec, 5)
	assert.Equal(t, [][2]int{{0, -1}, {9, 0}}, ask[timelineReply](t, rec, "timeline?bot=0").Lanes[1].Runs)
}

func browsePicture(ctx context.Context, t *testing.T) {
	const opacityInTheMiddle = "((c) => c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3])(document.querySelector('#picture'))"
	rec := rectest.Start(t, "")
	playDot(t, rec, 3)
	b := visit(ctx, t, Page{Recording: rec}, "#bot=0&tick=1")
	b.until(opacityInTheMiddle + " === 255")
	b.shows("#figures", "luck7")
	for _, place := range []string{"#bots", ".lane", "#chat"} {
		b.shows(place, markup)
	}
	assert.Equal(t, "null", b.eval("document.querySelector('#planted')"))
	b.click("#layers input")
	b.until(opacityInTheMiddle + " === 0")
}

func browseLive(ctx context.Context, t *testing.T) {
	rec, guard := drill(t)
	b := visit(ctx, t, Page{Recording: rec, Follow: true}, "")
	b.atTick("=== 49")
	guard.Hold(1, 0)
	b.shows(".leaf.active", "dead")

	b.click("#back")
	guard.Hold(10)
	b.shows("#clock", "of 60")
	b.atTick("=== 49")
	b.click("#follow")
	b.atTick("=== 60")

	rectest.Add(rec, "newcomer", guard.Personality).Hold(1)
	b.shows("#bots", "newcomer")
}
