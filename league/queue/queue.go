// Package queue spreads a league's matches over many machines, through a NATS
// JetStream work queue.
//
// The queue holds jobs, and the process that wants them played is the authority on
// which still count. A worker asks it before playing a job, hands it the outcome, and
// only then acknowledges the job. So a dead worker's jobs are delivered again, an
// outcome that comes twice counts once, a dead run's jobs are dropped unplayed, and
// whatever the server loses is sent again.
package queue

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	streamName = "BOTD_JOBS"
	jobsPrefix = "botd.jobs." // then the pool and the run
	runsPrefix = "botd.runs." // then the run

	abandonedAfter = 24 * time.Hour
	requestTimeout = 5 * time.Second
)

// Config says which queue to use. Jobs go only to workers of the same Build and Name.
type Config struct {
	URL      string
	Build    string        // must differ between programs that could play a match differently
	Name     string        // keeps the workers of different games apart; may be empty
	Patience time.Duration // the silence after which a worker's matches are played again; default: 10 s
	Options  []nats.Option // such as credentials
	Log      hclog.Logger  // may be nil
}

// Queue is a connection to the server. It is a league.Runner.
type Queue struct {
	config Config
	pool   string // stands for the build and the name in subjects
	conn   *nats.Conn
	js     jetstream.JetStream
}

// Open connects, and fails if the server cannot be used. From then on the queue outlasts any outage.
func Open(ctx context.Context, config Config) (*Queue, error) {
	if config.URL == "" || config.Build == "" {
		return nil, errors.New("a queue needs a URL and a build")
	}
	if config.Log == nil {
		config.Log = hclog.NewNullLogger()
	}
	config.Patience = cmp.Or(config.Patience, 10*time.Second)
	q := &Queue{config: config, pool: fmt.Sprintf("%.8x", sha256.Sum256([]byte(config.Build+"\x00"+config.Name)))}
	options := append([]nats.Option{
		nats.Name("botd"), nats.MaxReconnects(-1), nats.ReconnectWait(config.Patience / 20), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { config.Log.Warn("lost the NATS server; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { config.Log.Info("the NATS server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { config.Log.Warn("NATS", "error", err) }),
	}, config.Options...)
	var err error
	if q.conn, err = nats.Connect(config.URL, options...); err != nil {
		if _, quotesURL := errors.AsType[*url.Error](err); quotesURL { // with its password
			err = errors.New("the URL is not of the form nats://HOST:PORT")
		}
		return nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	if q.js, err = jetstream.New(q.conn, jetstream.WithDefaultTimeout(requestTimeout)); err == nil {
		_, err = q.stream(ctx)
	}
	if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
		err = errors.New("the server has no JetStream; start it with --jetstream")
	}
	if err != nil {
		q.Close()
		return nil, fmt.Errorf("setting up the NATS queue: %w", err)
	}
	return q, nil
}

// Close ends the connection.
func (q *Queue) Close() { q.conn.Close() }

// stream finds the stream, or makes it. One that an operator has adjusted is left as it is.
func (q *Queue) stream(ctx context.Context) (jetstream.Stream, error) {
	stream, err := q.js.Stream(ctx, streamName)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	return q.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobsPrefix + ">"}, Retention: jetstream.WorkQueuePolicy, MaxAge: abandonedAfter,
	})
}

// closed returns an error once the client has given up, as it does when its credentials are revoked.
func (q *Queue) closed() error {
	if !q.conn.IsClosed() {
		return nil
	}
	return fmt.Errorf("the NATS connection has ended: %w", cmp.Or(q.conn.LastError(), nats.ErrConnectionClosed))
}
