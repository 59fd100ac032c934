package web

import (
	"cmp"
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/replay"
	"example.com/botd/internal/scene"
)

const (
	recentMoves = 12
	recentChat  = 5
	chatTicks   = 400 // for which a line stays in view
	// usualPace is the ticks a second at which a game without a real clock is shown.
	usualPace = 30
)

// settingReply is what seldom changes, which the page keeps until a frame's Since does.
type settingReply struct {
	Chart fsm.Chart    `json:"chart"`
	Stage *scene.Stage `json:"stage"`
	Grain int          `json:"grain"`
}

func setting(q question) (settingReply, error) {
	return settingReply{q.reel.Personality(q.tick).Machine.Chart(), q.reel.Stage(q.tick), scene.Grain}, nil
}

type frameReply struct {
	replay.Moment
	Bot     int              `json:"bot"`
	First   int              `json:"first"`
	End     int              `json:"end"`
	Pace    float64          `json:"pace"`  // ticks a second
	Moves   []recording.Move `json:"moves"` // the latest first
	Company []sight          `json:"company"`
	Chat    []chatLine       `json:"chat"`
}

// sight is one bot's picture.
type sight struct {
	Bot    int      `json:"bot"`
	Name   string   `json:"name"`
	Tick   int      `json:"tick"`
	Since  int      `json:"since"`
	State  []string `json:"state"`
	Shapes []int32  `json:"shapes"`
}

type chatLine struct {
	Time float64 `json:"time"`
	Text string  `json:"text"`
}

func frame(q question) (out frameReply, err error) {
	cursor := q.reel.Cursor()
	if err := cursor.Seek(q.tick); err != nil {
		return out, err
	}
	if out.Moment, err = replay.Explain(cursor); err != nil {
		return out, err
	}
	out.Bot, out.Pace, out.Moves, out.Chat = q.track.ID, pace(q.reel, q.tick), []recording.Move{}, []chatLine{}
	out.First, out.End = q.reel.Span()
	for move := range q.reel.MovesUpTo(q.tick) {
		if out.Moves = append(out.Moves, move); len(out.Moves) == recentMoves {
			break
		}
	}
	for time, text := range q.reel.ChatUpTo(q.tick) {
		if len(out.Chat) == recentChat || time < q.reel.Time(max(out.First, q.tick-chatTicks)) {
			break
		}
		out.Chat = append(out.Chat, chatLine{time, text})
	}
	slices.Reverse(out.Chat)
	for _, other := range q.company() {
		reel := q.reel
		if other != q.track {
			reel = other.Reel()
		}
		tick, there := q.beside(other, reel, q.tick)
		if !there {
			continue
		}
		seen := sight{other.ID, other.Name, tick, reel.Since(tick), reel.State(tick), []int32{}}
		if reel.Stage(tick) != nil {
			own := cursor
			if other != q.track {
				own = reel.Cursor()
			}
			if err := own.Seek(tick); err != nil {
				return out, err
			}
			seen.Shapes = append(seen.Shapes, own.Shapes...)
		}
		out.Company = append(out.Company, seen)
	}
	return out, nil
}

// pace plays a game whose clock is in seconds at its true speed.
func pace(reel recording.Reel, tick int) float64 {
	const around = 10
	first, end := reel.Span()
	from, to := max(first, tick-around), min(end-1, tick+around)
	if elapsed := reel.Time(to) - reel.Time(from); elapsed > 1e-6 && fsm.Fold(reel.Personality(tick).Machine.Chart().Clock) == "seconds" {
		return max(1, float64(to-from)/elapsed)
	}
	return usualPace
}

// nearestMove returns the tick of the next move, or with "back" of the last, or this tick if there is none.
// With "state", only a move that ends in that leaf counts.
func nearestMove(q question) (int, error) {
	moves := q.reel.MovesAfter(q.tick)
	if q.FormValue("back") != "" {
		moves = q.reel.MovesUpTo(q.tick)
	}
	for move := range moves {
		if move.Tick != q.tick && slices.Contains(move.State, cmp.Or(q.FormValue("state"), move.State[0])) {
			return move.Tick, nil
		}
	}
	return q.tick, nil
}
