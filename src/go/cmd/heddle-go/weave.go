package main

import (
	"heddle/toolchain"
	"heddle/weave"
)

// instrumented gives the files that the Go side is built from under --weave, by their originals.
func instrumented(r *request, g *toolchain.Go) (map[string]string, error) {
	if r.WeaveCache == "" {
		return nil, nil
	}
	build, err := weave.Prepare(g, weave.Request{DataDir: r.DataDir, CacheDir: r.WeaveCache, Helper: r.WeaveHelper,
		Explore: true, Patterns: r.Patterns, BuildFlags: g.BuildFlags()})
	if err != nil {
		return nil, err
	}
	return build.Instrumented, nil
}
