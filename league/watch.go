package league

import (
	"maps"
	"math"
	"slices"

	"example.com/botd/bot"
	"example.com/botd/fsm"
)

// Stays counts the times that one row led to a state and another row left it.
type Stays struct {
	Row     string  `json:"row"`
	EndedBy string  `json:"ended_by"` // empty for the end of the match
	Count   int     `json:"count"`
	Time    float64 `json:"time"` // of them all, by the chart's clock
}

// watcher follows the bots of a job's player. [bot.Play] never calls watch concurrently.
type watcher struct {
	job    Job
	trails []*trail
}

// trail is one bot's stays. Bots may tick on goroutines of their own, so they share nothing.
type trail struct {
	core  *bot.Core
	open  []stay
	ended [][]ending // by row
}

type stay struct {
	row   fsm.RowID
	since float64
}

type ending struct {
	by    fsm.RowID
	count int
	time  float64
}

const endOfMatch fsm.RowID = -1

func (w *watcher) watch(c *bot.Core) {
	p := c.Personality()
	if p.ID != w.job.Player.ID || slices.ContainsFunc(w.job.Against, func(o bot.Opponent) bool { return o.Personality == p }) {
		return
	}
	t := &trail{core: c, ended: make([][]ending, len(p.Machine.RowNames()))}
	w.trails = append(w.trails, t)
	// Rows are numbered by machine, so a game that reloads its bot ends the count.
	c.Observe(bot.Observer{Moving: t.move, Reloaded: func(err error) {
		if err == nil {
			t.open, t.ended = nil, nil
		}
	}})
}

func (t *trail) move(row fsm.RowID) {
	if t.ended == nil {
		return
	}
	in := t.core.Instance()
	now, _ := in.Now()
	open := t.open[:0]
	for _, s := range t.open {
		if in.Ends(row, s.row) {
			t.end(s, row, now)
		} else {
			open = append(open, s)
		}
	}
	open = append(open, stay{row, now})
	t.open = open
}

func (t *trail) end(s stay, by fsm.RowID, now float64) {
	i := slices.IndexFunc(t.ended[s.row], func(e ending) bool { return e.by == by })
	if i < 0 {
		i, t.ended[s.row] = len(t.ended[s.row]), append(t.ended[s.row], ending{by: by})
	}
	t.ended[s.row][i].count++
	t.ended[s.row][i].time += now - s.since
}

func (w *watcher) outcome(result bot.Result) Outcome {
	o := Outcome{Merit: result.Merit, Figures: bot.Figures{}, TicksInState: map[string]int{}}
	if len(result.Bots) > 0 {
		maps.Copy(o.Figures, result.Bots[0].Figures)
	}
	maps.Copy(o.Figures, result.Figures)
	maps.DeleteFunc(o.Figures, func(_ string, x float64) bool { return !(math.Abs(x) <= maxMerit) })
	for _, t := range w.trails {
		o.Ticks += t.core.Ticks()
		for state, ticks := range t.core.Result(0).TicksInState {
			o.TicksInState[state] += ticks
		}
		o.Stays = t.appendStays(o.Stays)
	}
	return o
}

func (t *trail) appendStays(all []Stays) []Stays {
	now, _ := t.core.Instance().Now()
	for _, s := range t.open {
		t.end(s, endOfMatch, now)
	}
	names := t.core.Instance().Machine().RowNames()
	for row, endings := range t.ended {
		for _, e := range endings {
			stays := Stays{Row: names[row], Count: e.count, Time: e.time}
			if e.by != endOfMatch {
				stays.EndedBy = names[e.by]
			}
			all = append(all, stays)
		}
	}
	return all
}
