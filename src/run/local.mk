libheddle_a_SOURCES += \
	src/run/benchmarking.c src/run/benchmarking.h \
	src/run/changes.c src/run/changes.h \
	src/run/command.c \
	src/run/covering.c src/run/covering.h \
	src/run/discover.c src/run/discover.h \
	src/run/expectation.c src/run/expectation.h \
	src/run/fuzz_trial.c src/run/fuzz_trial.h \
	src/run/fuzzing.c src/run/fuzzing.h \
	src/run/go_build.c src/run/go_build.h \
	src/run/go_helper.c src/run/go_helper.h \
	src/run/go_test_call.c src/run/go_test_call.h \
	src/run/inputs.c src/run/inputs.h \
	src/run/inquiry.c src/run/inquiry.h \
	src/run/launch.c src/run/launch.h \
	src/run/observation.c src/run/observation.h \
	src/run/planning.c src/run/planning.h \
	src/run/reads.c src/run/reads.h \
	src/run/retry.c src/run/retry.h \
	src/run/sandbox_call.c src/run/sandbox_call.h \
	src/run/schedule.c src/run/schedule.h \
	src/run/session.c src/run/session.h \
	src/run/shim.c src/run/shim.h \
	src/run/side_run.h \
	src/run/test_command.c src/run/test_command.h \
	src/run/untagged.c src/run/untagged.h \
	src/run/watch.c src/run/watch.h \
	src/run/weaving.c src/run/weaving.h
