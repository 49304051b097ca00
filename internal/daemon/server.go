package daemon

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	stdlog "log"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/alerts/report"
)

// Server serves the page, the findings, the metrics and the health checks. If HTTP is off it does nothing.
type Server struct {
	log      zerolog.Logger
	listener net.Listener
	listen   string
	access   atomic.Pointer[access]
}

// Listen takes the port. If the default one is in use it only warns, since nobody asked for it.
func Listen(ctx context.Context, settings *Settings, log zerolog.Logger) (*Server, error) {
	s := &Server{log: log, listen: settings.Config.HTTP.Listen}
	s.access.Store(&settings.access)
	address, err := settings.Config.HTTP.Address()
	if address == "" {
		return s, err
	}
	if s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", address); err != nil {
		advice := "choose an address of this machine"
		if errors.Is(err, syscall.EADDRINUSE) {
			advice = "stop what uses the port, or choose another"
		} else if errors.Is(err, fs.ErrPermission) {
			advice = "choose a port above 1023"
		}
		err = fmt.Errorf("%w; %s with --listen (http.listen), or set that to off", err, advice)
		if s.listen != "" {
			return nil, err
		}
		log.Warn().Err(err).Msg("going on without the HTTP server")
		return s, nil
	}
	if settings.access.certificate != nil {
		s.listener = tls.NewListener(s.listener, &tls.Config{
			MinVersion:     tls.VersionTLS12,
			GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.access.Load().certificate, nil },
		})
	}
	log.Info().Str("url", s.URL()).Msg("serving")
	return s, nil
}

// URL is the page's address, or empty.
func (s *Server) URL() string {
	if s.listener == nil {
		return ""
	}
	scheme, address := "http://", s.listener.Addr().String()
	if s.access.Load().certificate != nil {
		scheme = "https://"
	}
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		name, _ := os.Hostname()
		address = net.JoinHostPort(cmp.Or(name, "localhost"), port)
	}
	return scheme + address
}

// Reload takes a new token and certificate. It refuses what needs a new listener, and then changes nothing.
func (s *Server) Reload(settings *Settings) error {
	if settings.Config.HTTP.Listen != s.listen || (settings.access.certificate == nil) != (s.access.Load().certificate == nil) {
		return errors.New("a change of http.listen, or to or from HTTPS, needs a restart")
	}
	s.access.Store(&settings.access)
	return nil
}

// Close frees the port of a server that never served.
func (s *Server) Close() {
	if s.listener != nil {
		_ = s.listener.Close() // Serve may have
	}
}

// Serve returns when ctx ends.
func (s *Server) Serve(ctx context.Context, p Program, m *Metrics) {
	if s.listener == nil {
		return
	}
	server := &http.Server{
		Handler: s.handler(p, m), ErrorLog: stdlog.New(debugWriter{s.log}, "", 0),
		ReadTimeout: 10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		s.log.Error().Err(err).Msg("the HTTP server stopped")
	}
}

func (s *Server) handler(p Program, m *Metrics) http.Handler {
	m.Registry.MustRegister(gauges{p})
	page := report.Handler(func() report.Live { return viewOf(p) })
	private := http.NewServeMux()
	private.Handle("/", page)
	private.Handle("GET /metrics", promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{DisableCompression: true}))
	private.HandleFunc("/api/v1/findings", func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawQuery = "/", "format=json"
		page.ServeHTTP(w, r)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		access := s.access.Load()
		switch allowed := access.allows(r); {
		case r.URL.Path == "/healthz":
			answerCheck(w, nil, allowed)
		case r.URL.Path == "/readyz":
			answerCheck(w, p.Ready(), allowed)
		case allowed:
			private.ServeHTTP(w, r)
		default:
			access.refuse(w)
		}
	})
}

// answerCheck needs no token, so that any scheduler can ask. The reason does, since it names files and hosts.
func answerCheck(w http.ResponseWriter, err error, allowed bool) {
	switch {
	case err == nil:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, "ok\n")
	case allowed:
		http.Error(w, report.Clean(err.Error()), http.StatusServiceUnavailable)
	default:
		http.Error(w, "not ready", http.StatusServiceUnavailable)
	}
}

// debugWriter keeps a stranger's failed handshakes out of the log, where they would also lack our marker.
type debugWriter struct{ log zerolog.Logger }

func (w debugWriter) Write(line []byte) (int, error) {
	w.log.Debug().Msg(strings.TrimSpace(string(line)))
	return len(line), nil
}
