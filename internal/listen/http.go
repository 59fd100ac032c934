package listen

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const tokenCookie = "botd_token"

// Guard admits the requests that carry the token: as a bearer token, or as ?token=,
// which a cookie then remembers for a browser. With no token it admits those that
// are addressed to loopback, so that a web page cannot reach it by a name of its own.
func Guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cookie, noCookie := r.Cookie(tokenCookie)
		switch {
		case token == "" && !local(r):
			http.Error(w, "without a token, only localhost is served", http.StatusForbidden)
			return
		case token == "", Matches("Bearer "+token, r.Header.Get("Authorization")):
		case noCookie == nil && Matches(url.QueryEscape(token), cookie.Value):
		case Matches(token, r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: tokenCookie, Value: url.QueryEscape(token), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "a token is needed", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func local(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// ServeHTTP serves a handler behind [Guard] until the context ends, and closes the listener.
func ServeHTTP(ctx context.Context, listener net.Listener, token string, handler http.Handler) error {
	server := &http.Server{
		Handler: Guard(token, handler), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
