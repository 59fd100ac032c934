package tankroyale

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"

	"example.com/botd/internal/link"
)

// Profile is what a bot tells the server about itself, besides its name. Lists are
// left out when empty, because a null makes the server hang up.
type Profile struct {
	Version      string   `json:"version"`
	Authors      []string `json:"authors"`
	Description  string   `json:"description,omitempty"`
	Homepage     string   `json:"homepage,omitempty"`
	CountryCodes []string `json:"countryCodes,omitempty"`
	GameTypes    []string `json:"gameTypes,omitempty"`
	Platform     string   `json:"platform,omitempty"`
	Language     string   `json:"programmingLang,omitempty"`
	Start        *start   `json:"initialPosition,omitempty"`
	TeamID       *int32   `json:"teamId,omitempty"`
	TeamName     string   `json:"teamName,omitempty"`
	TeamVersion  string   `json:"teamVersion,omitempty"`
}

// start is where a bot asks to start each round. The server chooses what is left out.
type start struct {
	X         *float64 `json:"x,omitempty"`
	Y         *float64 `json:"y,omitempty"`
	Direction *float64 `json:"direction,omitempty"`
}

// ReadProfile reads the variables that Tank Royale's launcher sets for a bot.
func ReadProfile(getenv func(string) string) (p Profile, err error) {
	p = Profile{
		Version: getenv("BOT_VERSION"), Authors: list(getenv("BOT_AUTHORS")),
		Description: getenv("BOT_DESCRIPTION"), Homepage: getenv("BOT_HOMEPAGE"),
		CountryCodes: list(getenv("BOT_COUNTRY_CODES")), GameTypes: list(getenv("BOT_GAME_TYPES")),
		Platform: getenv("BOT_PLATFORM"), Language: getenv("BOT_PROG_LANG"),
	}
	// Other tools set TEAM_ID too, so it counts only beside the launcher's TEAM_NAME.
	if id, name := getenv("TEAM_ID"), getenv("TEAM_NAME"); id != "" && name != "" {
		number, err := strconv.ParseInt(id, 10, 32)
		if err != nil {
			return p, fmt.Errorf("TEAM_ID must be a whole number, not %q", id)
		}
		p.TeamID, p.TeamName, p.TeamVersion = new(int32(number)), name, getenv("TEAM_VERSION")
	}
	p.Start, err = readStart(getenv("BOT_INITIAL_POS"))
	return p, err
}

func list(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func readStart(text string) (*start, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	parts := strings.Split(text, ",")
	if len(parts) == 1 {
		parts = strings.Fields(text)
	}
	var values [3]*float64
	for i, part := range parts {
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		x, err := strconv.ParseFloat(part, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) || i >= len(values) {
			return nil, fmt.Errorf("BOT_INITIAL_POS must be X,Y,DIRECTION, not %q", text)
		}
		values[i] = &x
	}
	return &start{values[0], values[1], values[2]}, nil
}

// JoinTeam makes the bot a team-mate of every other that joins a team of this name.
func (p *Profile) JoinTeam(name string) {
	p.TeamID, p.TeamName = new(int32(crc32.ChecksumIEEE([]byte(name))>>1)), name
}

// complete fills in what the server requires, and cuts texts to the lengths that its schema allows.
func (p Profile) complete() Profile {
	p.Version, p.Description = cut(cmp.Or(p.Version, "1.0"), 20), cut(p.Description, 250)
	p.Platform, p.Language = cmp.Or(p.Platform, "botd"), cmp.Or(p.Language, "Go")
	if len(p.Authors) == 0 {
		p.Authors = []string{"botd"}
	}
	if len(p.GameTypes) == 0 {
		p.GameTypes = []string{"classic", "1v1", "melee", "twinduel", "custom"}
	}
	if p.TeamID != nil {
		p.TeamVersion = cmp.Or(p.TeamVersion, p.Version)
	}
	return p
}

const maxName = 30

func cut(text string, most int) string { return fmt.Sprintf("%.*s", most, text) }

type handshake struct {
	Type      string `json:"type"`
	SessionID string `json:"sessionId"`
	Name      string `json:"name"`
	Secret    string `json:"secret,omitempty"`
	IsDroid   bool   `json:"isDroid"`
	Profile
}

func (p Profile) handshake(sessionID string, s link.Session) handshake {
	return handshake{Type: "BotHandshake", SessionID: sessionID, Name: cut(s.Name, maxName), Secret: s.Secret, Profile: p.complete()}
}
