package web

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/recording"
	"example.com/botd/internal/recording/rectest"
	"example.com/botd/internal/replay"
)

// drill has a guard that chases from tick 13 to tick 29 of 50, and a second bot that leaves after 20.
func drill(t *testing.T) (*recording.Recording, *rectest.Bot) {
	rec := rectest.Start(t, "")
	guard := rectest.Add(rec, "guard", rectest.Sentry(t))
	guard.Hold(10)
	guard.Facts[rectest.EnemySeen] = 1
	guard.Hold(20)
	guard.Facts[rectest.EnemySeen] = 0
	guard.Hold(20)
	rectest.Add(rec, "cook", guard.Personality).Hold(20)
	return rec, guard
}

func request(p Page, method, target, origin string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, "http://localhost:8000"+target, nil), httptest.NewRecorder()
	if origin != "" {
		r.Header.Set("Origin", origin)
	}
	p.Handler().ServeHTTP(w, r)
	return w
}

func ask[T any](tb testing.TB, rec *recording.Recording, target string) (result T) {
	tb.Helper()
	w := request(Page{Recording: rec}, http.MethodGet, "/api/"+target, "")
	require.Equal(tb, http.StatusOK, w.Code, w.Body)
	require.NoError(tb, json.Unmarshal(w.Body.Bytes(), &result))
	return result
}

func TestPageIsReadOnlyAndAnswersOnlyItself(t *testing.T) {
	rec, _ := drill(t)
	for _, c := range []struct {
		method, target, origin string
		want                   int
	}{
		{"GET", "/", "", 200},
		{"GET", "/api/overview", "http://localhost:8000", 200},
		{"GET", "/api/overview", "http://example.com", 403},
		{"GET", "/api/overview", "http://localhost:8001", 403},
		{"GET", "/", "null", 403},
		{"POST", "/api/overview", "", 405},
		{"DELETE", "/", "", 405},
		{"GET", "/api/frame?bot=7", "", 404},
		{"GET", "/api/frame?bot=0&tick=-99999999999999999999", "", 200},
		{"GET", "/api/timeline?bot=0&from=40&to=-3&columns=-1", "", 200},
		{"GET", "/api/what-if?bot=0&set=corage%3D1", "", 422},
	} {
		assert.Equal(t, c.want, request(Page{Recording: rec}, c.method, c.target, c.origin).Code, c)
	}
}

func TestPageNeedsNoNetworkAndWritesNoMarkup(t *testing.T) {
	forbidden := regexp.MustCompile(`https?://[^w]|innerHTML|outerHTML|insertAdjacentHTML|document\.write`)
	names, err := fs.Glob(static, "static/*")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		text, err := static.ReadFile(name)
		require.NoError(t, err)
		assert.Empty(t, forbidden.FindString(string(text)), name)
	}
	assert.Contains(t, request(Page{}, "GET", "/", "").Header().Get("Content-Security-Policy"), "default-src 'self'")
}

func TestOverviewFindsBotsByName(t *testing.T) {
	rec, guard := drill(t)
	for i := range maxListed {
		rectest.Add(rec, fmt.Sprint("extra ", i), guard.Personality).Hold(1)
	}
	assert.Len(t, ask[overviewReply](t, rec, "overview").Bots, maxListed)
	assert.Equal(t, []listedBot{{ID: 201, Name: "extra 199", Character: "sentry/sentry"}}, ask[overviewReply](t, rec, "overview?find=A+199").Bots)
	assert.Len(t, ask[timelineReply](t, rec, "timeline?bot=201").Lanes, maxCompany)
}

func TestFrame(t *testing.T) {
	rec, _ := drill(t)
	frame := ask[frameReply](t, rec, "frame?bot=0&tick=13")
	assert.Equal(t, "spotted", frame.Taken[0].Row)
	assert.InDelta(t, 10, frame.Pace, 1e-9)
	require.Len(t, frame.Company, 2)
	assert.Equal(t, sight{Bot: 1, Name: "cook", Tick: 13, State: []string{"patrol", "quiet"}, Shapes: []int32{}}, frame.Company[1])

	latest := ask[frameReply](t, rec, "frame?bot=0")
	assert.Equal(t, 49, latest.Tick)
	assert.Len(t, latest.Company, 1, "the cook has gone")
	assert.Len(t, latest.Moves, 3)
}

func TestMovesAndWhatIf(t *testing.T) {
	rec, _ := drill(t)
	for query, want := range map[string]int{"tick=0": 13, "tick=13": 30, "tick=30&back=1": 13, "tick=0&state=patrol": 41, "tick=45": 45} {
		assert.Equal(t, want, ask[int](t, rec, "move?bot=0&"+query), query)
	}
	assert.Equal(t, 11, ask[[]replay.Difference](t, rec, "what-if?bot=0&set=reaction%3D0.1&set=courage%3D1")[0].Tick)
}

func TestTimeline(t *testing.T) {
	rec, _ := drill(t)
	timeline := ask[timelineReply](t, rec, "timeline?bot=0")
	assert.Equal(t, [][2]int{{0, 0}, {13, 1}, {30, 2}, {41, 0}}, timeline.Lanes[0].Runs)
	assert.Equal(t, []leaf{{"chase", 1}, {"quiet", 4}}, timeline.Lanes[0].States[1])
	assert.Equal(t, [][2]int{{0, 0}, {22, -1}}, timeline.Lanes[1].Runs)
	assert.Equal(t, []float64{1, 2, 3}, ask[timelineReply](t, rec, "timeline?bot=0&from=10&to=40&columns=3").Times)
}

// BenchmarkAnHour times the page's two requests on 8 bots that took 20 steps a second for an hour.
func BenchmarkAnHour(b *testing.B) {
	const ticks = 72_000
	rec, p := rectest.Start(b, ""), rectest.Sentry(b)
	for seed := range uint64(8) {
		rectest.Add(rec, "guard", p).Wander(seed, ticks)
	}
	for _, what := range []string{"frame", "timeline"} {
		b.Run(what, func(b *testing.B) {
			for tick := 0; b.Loop(); tick += 997 {
				require.Equal(b, http.StatusOK, request(Page{Recording: rec}, "GET", fmt.Sprintf("/api/%s?bot=0&columns=1200&tick=%d", what, tick%ticks), "").Code)
			}
		})
	}
}
