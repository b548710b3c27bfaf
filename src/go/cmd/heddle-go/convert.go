package main

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"heddle/catalog"
	"heddle/convert"
	"heddle/instances"
	"heddle/ldflags"
	"heddle/load"
	"heddle/toolchain"
)

func runConvert(r *request, g *toolchain.Go) error {
	var paths, tested []string
	for _, job := range r.Jobs {
		paths = append(paths, job.Path)
		if job.Tests {
			tested = append(tested, job.Path)
		}
	}
	patterns := r.Patterns
	if len(tested) > 0 && slices.ContainsFunc(patterns, catalog.IsWildcard) {
		patterns = tested // after an edit, that is far fewer packages to list
	}
	portable, native, err := catalog.Portable(g, patterns, len(tested) > 0)
	if err != nil {
		return err
	}
	needsBodies := map[string]bool{}
	loader := load.New(portable, r.DataDir, func(path string) bool { return needsBodies[path] })
	if loader.Instrumented, err = instrumented(r, g); err != nil {
		return err
	}
	if err := loader.Resolve(paths); err != nil {
		return err
	}
	for _, path := range paths {
		needsBodies[path] = true
		if u := loader.Unit(path); u.Standard { // its C# depends on what its callees keep
			for _, imported := range loader.Closure(slices.Concat(u.Needs, loader.TestNeeds(u))) {
				needsBodies[imported.Path] = true
			}
		}
	}
	flags, err := ldflags.Parse(r.Ldflags)
	if err != nil {
		return err
	}
	loader.LinkerValues = ldflags.Merged(flags)
	converter := &convert.Converter{Loader: loader, Native: native, LinkerFlags: flags}
	if converter.Instances, err = instances.Parse(r.Instantiate); err != nil {
		return err
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range r.Jobs {
		workers.Go(func() error { return reply(converter.Package(job)) })
	}
	return workers.Wait()
}
