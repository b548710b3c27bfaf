module example.test/handoff

go 1.26
