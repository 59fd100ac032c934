package web

import (
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
)

// maxListed is the most bots that the page lists. It finds the others by name.
const maxListed = 200

type overviewReply struct {
	Title   string      `json:"title"`
	Outcome string      `json:"outcome"`
	Flaw    string      `json:"flaw"`
	Live    bool        `json:"live"`
	Follow  bool        `json:"follow"`
	Bots    []listedBot `json:"bots"`
	Total   int         `json:"total"`
}

type listedBot struct {
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Group     string `json:"group"`
	Character string `json:"character"`
	Gone      bool   `json:"gone"`
}

func (p Page) overview(find string) overviewReply {
	tracks := p.Recording.Tracks()
	out := overviewReply{Title: p.Recording.Title, Follow: p.Follow, Bots: []listedBot{}, Total: len(tracks)}
	if out.Outcome, out.Live = p.Recording.Status(); p.Recording.Flaw != nil {
		out.Flaw = p.Recording.Flaw.Error()
	}
	for i, label := range recording.Labels(tracks) {
		if len(out.Bots) == maxListed {
			break
		}
		if find != "" && !strings.Contains(fsm.Fold(label), fsm.Fold(find)) {
			continue
		}
		reel := tracks[i].Reel()
		if first, end := reel.Span(); first < end {
			out.Bots = append(out.Bots, listedBot{tracks[i].ID, label, tracks[i].Group, reel.Personality(end - 1).ID, out.Live && tracks[i].Closed()})
		}
	}
	return out
}
