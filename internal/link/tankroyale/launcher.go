package tankroyale

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// defaultServer is where Tank Royale's own bots go when the launcher names no server.
const defaultServer = "ws://localhost:7654"

var unsafeInFileName = regexp.MustCompile(`[^\p{L}\p{N}_-]+`)

// WriteBotFolder adds to one of the launcher's root folders a bot that runs the
// given command, and returns the bot's folder. It replaces nothing.
func WriteBotFolder(root, name string, profile Profile, command []string) (string, error) {
	name = cut(name, maxName)
	stem := cmp.Or(strings.Trim(unsafeInFileName.ReplaceAllString(name, "-"), "-"), "bot")
	extension, script, err := launchScript(runtime.GOOS, command)
	if err != nil {
		return "", err
	}
	description, err := json.MarshalIndent(struct {
		Name string `json:"name"`
		Profile
	}{name, profile.complete()}, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(root, 0o750); err != nil {
		return "", err
	}
	folder := filepath.Join(root, stem)
	if err := os.Mkdir(folder, 0o750); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s is there already: remove it, or choose another name", folder)
	} else if err != nil {
		return "", err
	}
	err = errors.Join(
		os.WriteFile(filepath.Join(folder, stem+".json"), append(description, '\n'), 0o600),
		os.WriteFile(filepath.Join(folder, stem+extension), []byte(script), 0o700),
	)
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(folder))
	}
	return folder, nil
}

// launchScript gives a Unix script no extension, since the launcher cannot start
// a .sh file that has a space in its path.
func launchScript(system string, command []string) (extension, script string, err error) {
	quoted := make([]string, len(command))
	if system != "windows" {
		for i, word := range command {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		return "", "#!/bin/sh\nexport SERVER_URL=\"${SERVER_URL:-" + defaultServer + "}\"\nexec " + strings.Join(quoted, " ") + "\n", nil
	}
	for i, word := range command {
		if strings.ContainsAny(word, "\"\r\n") {
			return "", "", fmt.Errorf("a batch file cannot pass on the quote or line break in %q", word)
		}
		backslashes := word[len(strings.TrimRight(word, `\`)):] // doubled, or they would escape the quote
		quoted[i] = `"` + strings.ReplaceAll(word, "%", "%%") + backslashes + `"`
	}
	return ".cmd", "@echo off\r\nchcp 65001 >nul\r\nif not defined SERVER_URL set SERVER_URL=" + defaultServer + "\r\n" + strings.Join(quoted, " ") + "\r\n", nil
}
