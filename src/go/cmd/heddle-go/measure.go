package main

import (
	"heddle/measure"
	"heddle/toolchain"
)

func runFunctions(r *request, _ *toolchain.Go) error {
	functions, err := measure.Functions(r.Covered)
	if err != nil {
		return err
	}
	return reply(map[string]any{"functions": functions})
}

func runStatistics(r *request, _ *toolchain.Go) error {
	return reply(map[string]any{"statistics": measure.Statistics(r.GoRuns, r.CSharpRuns)})
}
