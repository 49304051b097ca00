package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// With firstGCPercent a paste is answered before the collector first runs. After that, fresh pages cost more than it does.
	firstGCPercent = 1500
	// softMemoryLimit makes the collector work harder, not the heap grow, when a storm has filled every cap.
	softMemoryLimit = 122 << 20
)

// ownsProcess is not set in tests, which share one collector.
var ownsProcess bool

// tuneForFiniteInput leaves alone what the environment has set.
func tuneForFiniteInput() {
	if ownsProcess && os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		runtime.AddCleanup(new([64]byte), func(usual int) { debug.SetGCPercent(usual) }, debug.SetGCPercent(firstGCPercent))
		debug.SetMemoryLimit(softMemoryLimit)
	}
}
