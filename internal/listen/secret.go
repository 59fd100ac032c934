package listen

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSecret = 4096 // bytes

// ReadSecret returns the one line that a file holds, without the space around it.
func ReadSecret(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the secret: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSecret+1))
	switch secret := strings.TrimSpace(string(data)); {
	case err != nil:
		return "", fmt.Errorf("cannot read the secret: %w", err)
	case secret == "" || len(data) > maxSecret || strings.ContainsAny(secret, "\r\n"):
		return "", fmt.Errorf("%s must hold the secret alone, on one line of at most %d bytes", path, maxSecret)
	default:
		return secret, nil
	}
}

// Matches compares a token with the one offered, in a time that gives away neither its bytes nor its length.
func Matches(token, offered string) bool {
	a, b := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(offered))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
