package inspect

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

const (
	// maxRequests is how many requests are answered at a time. Others are refused.
	maxRequests = 64
	// slowClient is how long a client may take over a request, or its answer.
	slowClient = 30 * time.Second
	policy     = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Listen serves the page in the background until Close, and returns its URL. The
// address must be on this machine's loopback; if it is empty, a free port is taken.
func (in *Inspector) Listen(address string) (string, error) {
	address = cmp.Or(address, "127.0.0.1:0")
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	switch {
	case in.server != nil:
		return "", errors.New("the inspector is listening already")
	case !isLoopback(address):
		return "", fmt.Errorf("%q is not a loopback address such as 127.0.0.1:0; to look from another machine, forward the port with ssh -L", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", err
	}
	in.server = &http.Server{Handler: in, ReadTimeout: slowClient, IdleTimeout: slowClient}
	go in.server.Serve(listener) //nolint:errcheck // it ends with Close
	return "http://" + listener.Addr().String() + "/?token=" + in.token, nil
}

// Token returns the secret that the page's URL must have as its "token"
// parameter, for a game that mounts the inspector on a server of its own.
func (in *Inspector) Token() string { return in.token }

// Close stops serving and lets the agents go. After it, Sync does nothing.
func (in *Inspector) Close() error {
	in.closed = true
	err := in.recorder.Close()
	if in.server != nil {
		err = errors.Join(err, in.server.Close())
	}
	return err
}

// ServeHTTP serves the page at "/", and what it needs below that. To mount it
// elsewhere, use [http.StripPrefix].
func (in *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	if err := in.admit(r); err != nil {
		refuse(w, err)
		return
	}
	select {
	case in.requests <- struct{}{}:
		defer func() { <-in.requests }()
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(slowClient)) // not every writer has one
		in.routes.ServeHTTP(w, r)
	default:
		refuse(w, refusal{http.StatusServiceUnavailable, "too many requests at once"})
	}
}

func (in *Inspector) admit(r *http.Request) error {
	origin := r.Header.Get("Origin")
	switch {
	case !isLoopback(r.RemoteAddr):
		return refusal{http.StatusForbidden, "the inspector answers only this machine"}
	case !isLoopback(r.Host):
		return refusal{http.StatusForbidden, "the inspector answers only to localhost and loopback addresses"}
	case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
		return refusal{http.StatusForbidden, "the inspector answers only its own page"}
	case isAsset(r.URL.Path):
		return nil
	case subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(in.token)) != 1:
		return refusal{http.StatusForbidden, "the token is missing or wrong; open the whole URL that the program printed"}
	}
	return nil
}

// isLoopback takes a host, with or without a port.
func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// refusal is an error with a status other than Bad Request.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

func refuse(w http.ResponseWriter, err error) {
	known := refusal{status: http.StatusBadRequest}
	errors.As(err, &known)
	http.Error(w, err.Error(), known.status)
}
