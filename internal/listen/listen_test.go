package listen

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLoopbackNeedsNoToken(t *testing.T) {
	for _, address := range []string{"0", "127.0.0.1:0", "localhost:0", "tcp://127.0.0.1:0"} {
		listener, err := Open(address, "")
		require.NoError(t, err, address)
		assert.True(t, listener.Addr().(*net.TCPAddr).IP.IsLoopback(), address)
		require.NoError(t, listener.Close())
	}
}

func TestOtherAddressesNeedAToken(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0", "tcp://:0"} {
		_, err := Open(address, "")
		assert.ErrorIs(t, err, ErrNeedsToken, address)
	}
}

func TestUnixSocketReplacesOnlyAStaleOne(t *testing.T) {
	t.Chdir(t.TempDir()) // a socket's path must be short
	first, err := Open("unix:a.sock", "")
	require.NoError(t, err)
	_, err = Open("a.sock", "")
	require.ErrorContains(t, err, "another process is listening")

	first.(*net.UnixListener).SetUnlinkOnClose(false)
	require.NoError(t, first.Close())
	second, err := Open("./a.sock", "")
	require.NoError(t, err)
	require.NoError(t, second.Close())
	assert.NoFileExists(t, "a.sock")

	require.NoError(t, os.WriteFile("notes", []byte("mine"), 0o600))
	_, err = Open("unix:notes", "")
	require.Error(t, err)
	assert.FileExists(t, "notes")
}

func TestReadSecret(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret")
	for text, want := range map[string]string{
		"a b": "a b", "key\n": "key", "\uFEFFkey\r\n\r\n": "key", "\xff\xfek\x00e\x00y\x00\r\x00\n\x00": "key",
		"": "", " \n": "", "two\nlines": "", strings.Repeat("x", maxSecret+1): "",
	} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		secret, err := ReadSecret(path)
		assert.Equal(t, want, secret)
		assert.Equal(t, want == "", err != nil, "%q", text)
	}
}

func TestGuard(t *testing.T) {
	get := func(token, url string, header ...string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, url, nil), httptest.NewRecorder()
		if len(header) > 0 {
			request.Header.Set(header[0], header[1])
		}
		Guard(token, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(response, request)
		return response
	}
	assert.Equal(t, http.StatusOK, get("", "http://localhost:9090/").Code)
	assert.Equal(t, http.StatusOK, get("", "http://[::1]:9090/").Code)
	assert.Equal(t, http.StatusForbidden, get("", "http://rebound.example:9090/").Code)
	assert.Equal(t, http.StatusUnauthorized, get("a key", "http://localhost/").Code)
	assert.Equal(t, http.StatusUnauthorized, get("a key", "http://localhost/?token=a", "Authorization", "Bearer a").Code)
	assert.Equal(t, http.StatusOK, get("a key", "http://host.example/", "Authorization", "Bearer a key").Code)

	cookie, _, _ := strings.Cut(get("a key", "http://host.example/?token=a+key").Header().Get("Set-Cookie"), ";")
	assert.Equal(t, http.StatusOK, get("a key", "http://host.example/", "Cookie", cookie).Code)
	assert.Equal(t, http.StatusUnauthorized, get("another", "http://host.example/", "Cookie", cookie).Code)
}

func TestServeHTTPIsGuardedAndEndsWithItsContext(t *testing.T) {
	listener, err := Open("0", "key")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- ServeHTTP(ctx, listener, "key", http.NotFoundHandler()) }()
	response, err := http.Get("http://" + listener.Addr().String())
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusUnauthorized, response.StatusCode)
	stop()
	assert.NoError(t, <-ended)
}
