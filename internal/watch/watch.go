// Package watch is the daemon that runs beside Nomad. Sources match their lines on goroutines of their own, and one
// loop takes each batch together with the position after it. So whatever that loop saves is a cut at which
// the positions, the incidents and the queued alerts agree, and a crash neither skips a line nor counts one twice.
package watch

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/allocwatch/allocwatch/internal/daemon"
	"github.com/allocwatch/allocwatch/internal/ingest/journal"
	"github.com/allocwatch/allocwatch/internal/ingest/tail"
	"github.com/allocwatch/allocwatch/internal/statefile"
)

// The sections of the state file. A source's name is that of its section, and labels its metrics.
const (
	sourceFiles, sourceJournal, sourceNomad = "files", "journal", "nomad"
	sectionCore, sectionWatch               = "core", "watch"
	clockKey                                = "clock"
)

// Options are what Run needs.
type Options struct {
	// Load reads the config, at the start and at each SIGHUP.
	Load    func() (*daemon.Settings, error)
	Log     zerolog.Logger
	Version string
}

type watcher struct {
	Options
	health
	service  *daemon.Service
	metrics  *daemon.Metrics
	server   *daemon.Server
	settings *daemon.Settings
	plan     *Plan
	core     *daemon.Core
	matcher  matcher

	file *statefile.File
	// positions are those of all that the core has taken, and unsaved the changes that the file lacks.
	positions, unsaved statefile.State
	clock              logClock

	updates     chan update
	stopReading context.CancelFunc
	sawTrouble  bool
	warnedAhead bool
}

// Run watches until ctx ends, and then saves its state and delivers what it can.
func Run(ctx context.Context, o Options) (err error) {
	w := &watcher{Options: o, health: health{log: o.Log}, service: daemon.NewService(), metrics: daemon.NewMetrics(o.Version)}
	if w.settings, err = o.Load(); err != nil {
		return err
	}
	defer func() { w.settings.Close() }()
	if w.plan, err = NewPlan(ctx, w.settings.Config.Sources); err != nil {
		return err
	}
	if err := w.open(ctx); err != nil {
		return err
	}
	defer w.file.Close()

	// The server and the deliveries outlive ctx, for the drain.
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	var group sync.WaitGroup
	group.Go(func() { w.server.Serve(background, w, w.metrics) })
	group.Go(func() { w.core.Deliver(background) })
	group.Go(func() { daemon.SaveMemory(background) })
	w.matcher.use(w.settings.Pipeline)
	if err = w.startSources(); err == nil {
		w.loop(ctx)
		w.drain(background)
	}
	stop()
	group.Wait()
	return errors.Join(err, w.commit(time.Now()))
}

// open takes the state file and the port.
func (w *watcher) open(ctx context.Context) (err error) {
	dir := StateDir(w.settings.Config.StateDir)
	// The state comes first, so that a second daemon hears of that and not of the port.
	w.file, err = statefile.Open(dir, w.restore, func(path string, cause error) {
		w.Log.Error().Str("kept_as", path).Err(cause).Msg("THE STATE FILE IS DAMAGED, and was set aside. Starting afresh: " +
			"lines since the last run are not read, and alerts that were firing must be resolved by hand")
		w.metrics.Gap("state")
	})
	if err != nil {
		return err
	}
	if w.server, err = daemon.Listen(ctx, w.settings, w.Log); err != nil {
		w.file.Close()
		return err
	}
	w.core.LinkTo(w.server.URL())
	w.Log.Info().Str("version", w.Version).Str("state_dir", dir).Int("rules", len(w.settings.Pipeline.Rules.Rules())).
		Strs("sinks", w.settings.SinkNames()).Msg("starting")
	return nil
}

func (w *watcher) restore(saved statefile.State) (err error) {
	now := time.Now()
	options := daemon.CoreOptions{Scope: w.plan.machine, Node: w.plan.machine, Started: now, Log: w.Log, Metrics: w.metrics}
	w.core, err = daemon.NewCore(w.settings, options, saved[sectionCore])
	if err != nil {
		return err
	}
	delete(saved, sectionCore)
	w.positions, w.unsaved, w.clock = saved, statefile.State{}, logClock{read: now}
	_ = w.clock.latest.UnmarshalText(saved[sectionWatch][clockKey]) // there is none before the first dated line
	_, err = tail.New(tail.Options{}, saved[sourceFiles])
	return err
}

// Cores implements daemon.Program.
func (w *watcher) Cores() []*daemon.Core { return []*daemon.Core{w.core} }

func (w *watcher) startSources() error {
	p, sources := w.plan, map[string]source{}
	var states []*sourceHealth
	add := func(name string, s source, optional bool) {
		sources[name], states = s, append(states, &sourceHealth{name: name, optional: optional, heard: time.Now()})
		w.metrics.Read(name, 0, 0)
	}
	if p.journal {
		follower := journal.Follower{Dir: p.Journal.Dir, Units: p.Journal.Units, FromStart: p.FromStart}
		add(sourceJournal, newJournalSource(follower, p.journalHasEntries, w.positions[sourceJournal]), false)
	}
	if p.hasFiles() {
		files, err := newFileSource(p, w.positions[sourceFiles], w.metrics)
		if err != nil {
			return err
		}
		add(sourceFiles, files, false)
	}
	if p.nomad {
		add(sourceNomad, newNomadSource(p, w.positions[sourceNomad]), p.nomadOptional)
	}
	for _, line := range p.Describe() {
		w.Log.Info().Msg("watching " + line)
	}
	for _, warning := range p.Warnings {
		w.Log.Warn().Msg(warning)
	}
	w.reset(states)

	ctx, stop := context.WithCancel(context.Background())
	updates := make(chan update, 2)
	var group sync.WaitGroup
	for name, s := range sources {
		group.Go(func() { supervise(ctx, s, &outlet{name: name, matcher: &w.matcher, updates: updates}) })
	}
	go func() {
		group.Wait()
		close(updates)
	}()
	w.updates, w.stopReading = updates, stop
	return nil
}

// stopSources takes all that they still hold.
func (w *watcher) stopSources() {
	w.stopReading()
	for u := range w.updates {
		u.progress = nil // the signal that stops us may have ended journalctl too, which is no failure
		w.apply(u, time.Now())
	}
}

// reload changes nothing unless all of the new config is good.
func (w *watcher) reload(ctx context.Context) error {
	next, err := w.Load()
	if err != nil {
		return err
	}
	plan := w.plan
	if !reflect.DeepEqual(next.Config.Sources, w.settings.Config.Sources) {
		plan, err = NewPlan(ctx, next.Config.Sources)
	}
	if err == nil && (next.Config.StateDir != w.settings.Config.StateDir || plan.machine != w.plan.machine) {
		err = errors.New("a change of state_dir or sources.host needs a restart")
	}
	if err == nil {
		err = w.server.Reload(next)
	}
	if err == nil {
		err = w.core.Reload(next)
	}
	if err != nil {
		next.Close()
		return err
	}
	w.settings.Close()
	w.settings = next
	w.matcher.use(next.Pipeline)
	if plan == w.plan {
		return nil
	}
	w.stopSources()
	w.plan = plan
	return w.startSources()
}

func (w *watcher) drain(ctx context.Context) {
	w.service.Stopping()
	w.setServing(false)
	w.stopSources()
	w.step(time.Now())
	_ = w.commit(time.Now()) // it is logged, and tried again at the very end
	patience, cancel := context.WithTimeout(ctx, w.settings.Config.Alerts.DrainTimeout)
	defer cancel()
	if !w.core.Drain(patience) {
		w.Log.Warn().Msg("some alerts are not delivered yet; they stay queued for the next start")
	}
	w.Log.Info().Msg("stopped")
}
