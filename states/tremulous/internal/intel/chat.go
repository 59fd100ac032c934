package intel

import (
	"regexp"

	"example.com/botd/games/tremulous"
)

// Request is the latest call for an escort.
type Request struct {
	Subject int
	At      float64
}

var (
	asking = regexp.MustCompile(`(?i)\b(escorts?|(cover|follow|guard|protect|with)\s+me|need\s+(backup|cover))\b`)
	// A negative counts only shortly before the word, so that "no ammo, cover me" still asks.
	refusing = regexp.MustCompile(`(?i)\bdismissed\b|\b(no|not|don'?t|stop|cancel)\s+((need|want|an?|the|more)\s+)*(escort|cover|follow|guard|protect|backup)`)
)

func (b *Board) hear(o *tremulous.Observation) {
	for _, message := range o.Chat {
		switch from := b.Mate(message.From); {
		case from == nil || b.IsBot(from):
		case refusing.MatchString(message.Text):
			b.dismiss(message.From)
		case asking.MatchString(message.Text):
			b.Request = Request{Subject: message.From, At: b.Now}
		}
	}
}

func (b *Board) dismiss(subject int) {
	if b.Request.Subject == subject {
		b.Request.At = Never
	}
	for _, m := range b.Mates {
		if m.Subject == subject {
			m.Subject = tremulous.Nobody
		}
	}
}

// Escorts counts the living bots that have agreed to escort a player.
func (b *Board) Escorts(subject int) int {
	count := 0
	for _, m := range b.Mates {
		if m.Subject == subject && b.Living(m) {
			count++
		}
	}
	return count
}
