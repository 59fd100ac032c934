// Package web serves the page that shows a recording, finished or live. It knows no
// particular game, and changes nothing. The browser asks for one tick at a time and
// only once it has drawn the last, so a slow one sees fewer and nothing queues up.
package web

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"

	"example.com/botd/internal/recording"
)

//go:embed static
var static embed.FS

// Page is what to show.
type Page struct {
	Recording *recording.Recording
	// Follow starts the page at the latest tick and keeps it there, for bots that play in real time.
	Follow bool
	// Characters are folders in which a saved test may find its personality.
	Characters []string
}

// Handler serves the page at its root. It refuses a foreign Origin, and belongs behind
// a guard that refuses a foreign Host, such as that of package listen.
func (p Page) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", serveStatic)
	mux.HandleFunc("GET /api/overview", func(w http.ResponseWriter, r *http.Request) { reply(w, p.overview(r.FormValue("find")), nil) })
	mux.Handle("GET /api/setting", answer(p, setting))
	mux.Handle("GET /api/frame", answer(p, frame))
	mux.Handle("GET /api/move", answer(p, nearestMove))
	mux.Handle("GET /api/timeline", answer(p, timeline))
	mux.Handle("GET /api/what-if", answer(p, whatIf))
	mux.Handle("GET /api/case", answer(p, p.tableCase))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		if foreign(r) {
			http.Error(w, "the page answers only itself", http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func foreign(r *http.Request) bool {
	if r.Header.Get("Origin") == "" {
		return false
	}
	origin, err := url.Parse(r.Header.Get("Origin"))
	return err != nil || origin.Host != r.Host
}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	// Windows may have another type on record, and a browser runs a module only under this one.
	if path.Ext(r.URL.Path) == ".js" {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	files, _ := fs.Sub(static, "static") // the name is valid
	http.FileServerFS(files).ServeHTTP(w, r)
}

// question is a request about one bot at one tick.
type question struct {
	*http.Request
	tracks []*recording.Track
	track  *recording.Track
	reel   recording.Reel
	tick   int
}

func answer[T any](p Page, respond func(question) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		q := question{Request: r, tracks: p.Recording.Tracks()}
		id := q.number("bot", -1)
		i, found := slices.BinarySearchFunc(q.tracks, id, func(t *recording.Track, id int) int { return t.ID - id })
		if found {
			q.track, q.reel = q.tracks[i], q.tracks[i].Reel()
		}
		first, end := q.reel.Span()
		if first == end {
			http.Error(w, fmt.Sprintf("nothing is recorded for bot %d", id), http.StatusNotFound)
			return
		}
		// A live bot's oldest ticks may go between two requests, so the nearest one serves.
		q.tick = min(max(q.number("tick", end), first), end-1)
		result, err := respond(q)
		reply(w, result, err)
	}
}

func (q question) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(q.FormValue(name)); err == nil {
		return n
	}
	return otherwise
}

// maxCompany is the most bots that are shown together.
const maxCompany = 32

// company returns the bot and those of its group whose IDs are nearest.
func (q question) company() []*recording.Track {
	group := slices.DeleteFunc(slices.Clone(q.tracks), func(t *recording.Track) bool { return t.Group != q.track.Group })
	start := max(0, min(slices.Index(group, q.track)-maxCompany/2, len(group)-maxCompany))
	return group[start:min(len(group), start+maxCompany)]
}

// beside returns another bot's tick at the time of one of this bot's, or false if it was not there.
func (q question) beside(other *recording.Track, reel recording.Reel, tick int) (int, bool) {
	if other == q.track {
		return tick, true
	}
	at, begun := reel.Beside(q.reel, tick)
	if _, end := reel.Span(); begun && at == end-1 {
		// It has had no tick since: it is a little behind, or has gone.
		const grace = 2
		last, _ := q.reel.Beside(reel, at)
		return at, tick-last <= grace
	}
	return at, begun
}

func reply[T any](w http.ResponseWriter, result T, err error) {
	var body []byte
	if err == nil {
		body, err = json.Marshal(result)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // a browser that has gone needs no word
}
