package tremulous

import (
	"regexp"
	"slices"
	"strconv"

	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/client"
)

const (
	teamChat     = "1"
	reportFields = 5 // slot, location, health, weapon, upgrade
	maxUnread    = 32
)

var colourCode = regexp.MustCompile(`\^[0-9A-Za-z]`)

// radio keeps what the server tells a player in words: the team overlay, chat and announcements.
type radio struct {
	overlay     [maxPlayers]tremulous.Ally
	unread      []tremulous.Message
	suddenDeath bool
}

func (r *radio) hear(words []string, self int) {
	switch verb, args := words[0], words[1:]; {
	case verb == "tinfo":
		for report := range slices.Chunk(args, reportFields) {
			r.note(report)
		}
	case verb == "chat" && len(args) == 3 && args[1] == teamChat && len(r.unread) < maxUnread:
		if from, err := strconv.Atoi(args[0]); err == nil && isPlayer(from) && from != self {
			r.unread = append(r.unread, tremulous.Message{From: from, Text: colourCode.ReplaceAllString(args[2], "")})
		}
	case verb == "print" && len(args) == 1 && args[0] == "Beginning Sudden Death.\n":
		r.suddenDeath = true
	}
}

func (r *radio) note(report []string) {
	var n [reportFields]int
	for i, word := range report {
		n[i], _ = strconv.Atoi(word) // nonsense reads as a dead player
	}
	slot, health, weapon, upgrade := n[0], n[2], tremulous.Item(n[3]), tremulous.Item(n[4])
	if len(report) < reportFields || !isPlayer(slot) {
		return
	}
	r.overlay[slot] = tremulous.Ally{}
	// Somebody who waits to spawn has full health and no weapon.
	if weapon != tremulous.NoItem && health > 0 {
		r.overlay[slot] = tremulous.Ally{Health: health, Weapon: weapon, Upgrades: tremulous.KitOf(upgrade)}
	}
}

// allies appends the other humans, and forgets those who have left the team.
func (r *radio) allies(list []tremulous.Ally, g *client.Game) []tremulous.Ally {
	for slot := range r.overlay {
		if slot == g.Slot || g.Team(slot) != teamHumans {
			r.overlay[slot] = tremulous.Ally{}
			continue
		}
		r.overlay[slot].ID = slot
		list = append(list, r.overlay[slot])
	}
	return list
}

// takeChat appends what has been said since the last call.
func (r *radio) takeChat(list []tremulous.Message) []tremulous.Message {
	list, r.unread = append(list, r.unread...), r.unread[:0]
	return list
}
