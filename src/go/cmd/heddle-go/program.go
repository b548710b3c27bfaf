package main

import (
	"path/filepath"

	"heddle/catalog"
	"heddle/convert"
	"heddle/emit"
	"heddle/load"
	"heddle/toolchain"
)

// A program is one main package, given as files, to convert into Dir.
type program struct {
	Files []string `json:"files"`
	Dir   string   `json:"dir"`
}

func runProgram(r *request, g *toolchain.Go) error {
	portable, native, err := catalog.Portable(g, nil, false)
	if err != nil {
		return err
	}
	loader := load.New(portable, r.DataDir, func(string) bool { return r.LibraryDir != "" })
	var units []*load.Unit
	var needs []string
	for _, p := range r.Programs {
		u := loader.NewProgram(p.Files)
		units, needs = append(units, u), append(needs, u.Needs...)
	}
	if err := loader.Resolve(needs); err != nil {
		return err
	}
	converter := &convert.Converter{Loader: loader, Native: native}
	var steps []func() convert.Result
	for _, u := range loader.Closure(needs) {
		job := convert.Job{Path: u.Path, Dir: filepath.Join(r.LibraryDir, emit.Assembly(u.Path))}
		if r.LibraryDir != "" {
			steps = append(steps, func() convert.Result { return converter.Package(job) })
		}
	}
	for i, p := range r.Programs {
		steps = append(steps, func() convert.Result { return converter.Program(units[i], p.Dir) })
	}
	return replyInOrder(steps)
}

// replyInOrder keeps dependencies first, so that a script can compile line by line.
func replyInOrder(steps []func() convert.Result) error {
	results := make([]convert.Result, len(steps))
	workers := newWorkers()
	for i, step := range steps {
		workers.Go(func() error {
			results[i] = step()
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	for _, result := range results {
		if err := reply(result); err != nil {
			return err
		}
	}
	return nil
}
