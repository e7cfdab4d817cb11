package pg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	connectTimeout  = 10 * time.Second
	applicationName = "gridpress"
)

// ErrBadURL means that the URL cannot be read. It quotes nothing, as a password may be anywhere in it.
var ErrBadURL = errors.New("the database URL cannot be read: want postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
	"with any of @ / ? # % in the password percent-encoded, and options that Postgres knows")

// badURL is an ErrBadURL whose cause can be named without quoting the URL.
type badURL struct{ error }

func (badURL) Unwrap() error { return ErrBadURL }

// ParseURL reads a URL as psql would, and returns the settings of a pool that keeps no session state. Any error is an
// ErrBadURL.
func ParseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, badURL{
			fmt.Errorf("a file that the database URL names, as sslrootcert, sslcert or sslkey, cannot be read: %w",
				file),
		}
	}
	if err != nil || spillsPassword(url, config.ConnConfig) {
		return nil, ErrBadURL
	}
	conn := config.ConnConfig
	conn.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectTimeout)
	conn.RuntimeParams["client_encoding"] = "UTF8"
	return config, takeClientOptions(conn)
}

// takeClientOptions deals with the options that psql acts on itself, and that pgx would send to the server.
func takeClientOptions(conn *pgx.ConnConfig) error {
	take := func(key string) string {
		defer delete(conn.RuntimeParams, key)
		return conn.RuntimeParams[key]
	}
	number := func(key string) int {
		n, _ := strconv.Atoi(take(key)) // 0 is the default
		return n
	}
	conn.RuntimeParams["application_name"] = cmp.Or(conn.RuntimeParams["application_name"],
		take("fallback_application_name"), applicationName)
	dialer := net.Dialer{Timeout: conn.ConnectTimeout, KeepAliveConfig: net.KeepAliveConfig{
		Enable:   true,
		Count:    number("keepalives_count"),
		Idle:     time.Duration(number("keepalives_idle")) * time.Second,
		Interval: time.Duration(number("keepalives_interval")) * time.Second,
	}}
	if take("keepalives") == "0" {
		dialer.KeepAlive, dialer.KeepAliveConfig.Enable = -1, false
	}
	conn.DialFunc = dialer.DialContext
	if addresses := take("hostaddr"); addresses != "" {
		conn.LookupFunc = func(context.Context, string) ([]string, error) { return strings.Split(addresses, ","), nil }
	}
	for _, harmless := range []string{"gsslib", "gssdelegation", "sslcompression", "tcp_user_timeout", "load_balance_hosts", "ssl_max_protocol_version"} {
		take(harmless)
	}
	// To pass over one of these would drop a safeguard that was asked for.
	for key, met := range map[string][]string{
		"gssencmode": {"", "disable", "prefer"}, "ssl_min_protocol_version": {"", "TLSv1", "TLSv1.1", "TLSv1.2"},
		"sslcrl": {""}, "sslcrldir": {""}, "requirepeer": {""},
	} {
		if !slices.Contains(met, take(key)) {
			return badURL{
				fmt.Errorf(
					"gridpress cannot do what %s asks in the database URL: leave it out, "+
						"or connect through a proxy that can",
					key,
				),
			}
		}
	}
	return nil
}

// spillsPassword reports whether an unescaped / or @ has pushed part of a URL's password into its
// host or database name, which connection errors quote.
func spillsPassword(url string, conn *pgx.ConnConfig) bool {
	_, rest, isURL := strings.Cut(url, "://")
	if !isURL {
		return false
	}
	rest, _, _ = strings.Cut(rest, "?")
	_, path, _ := strings.Cut(rest, "/")
	return strings.Contains(path, "@") || strings.LastIndex(conn.Host, "@") > 0 && !strings.HasPrefix(conn.Host, "/")
}
