libheddle_a_SOURCES += \
	src/weave/account.c \
	src/weave/account.h \
	src/weave/cells.c \
	src/weave/cells.h \
	src/weave/census.c \
	src/weave/census.h \
	src/weave/clocks.c \
	src/weave/clocks.h \
	src/weave/conflicts.c \
	src/weave/conflicts.h \
	src/weave/crew.c \
	src/weave/crew.h \
	src/weave/divergence.c \
	src/weave/divergence.h \
	src/weave/examine.c \
	src/weave/examine.h \
	src/weave/execution.c \
	src/weave/execution.h \
	src/weave/fold.c \
	src/weave/fold.h \
	src/weave/host.c \
	src/weave/host.h \
	src/weave/narrate.c \
	src/weave/narrate.h \
	src/weave/novelty.c \
	src/weave/novelty.h \
	src/weave/options.c \
	src/weave/options.h \
	src/weave/outcome.c \
	src/weave/outcome.h \
	src/weave/question.c \
	src/weave/races.c \
	src/weave/races.h \
	src/weave/replay.c \
	src/weave/replay.h \
	src/weave/rules.h \
	src/weave/script.c \
	src/weave/script.h \
	src/weave/search.c \
	src/weave/search.h \
	src/weave/seed.c \
	src/weave/seed.h \
	src/weave/seed_file.c \
	src/weave/seed_file.h \
	src/weave/shrink.c \
	src/weave/shrink.h \
	src/weave/supervise.c \
	src/weave/supervise.h \
	src/weave/survey.c \
	src/weave/survey.h \
	src/weave/trace.c \
	src/weave/trace.h \
	src/weave/tree.c \
	src/weave/tree.h \
	src/weave/words.c \
	src/weave/words.h

UNIT_TESTS += tests/unit/weave_test
tests_unit_weave_test_LDADD = $(UNIT_LDADD)
E2E_TESTS += tests/e2e/weave_commands.sh tests/e2e/weave_go.sh tests/e2e/weave_models.sh tests/e2e/weave_sides.sh
E2E_TESTS += tests/e2e/weave_differential.sh tests/e2e/weave_ordinary.sh tests/e2e/weave_shown.sh
EXTRA_DIST += tests/e2e/weave_lib.sh

bench-loom: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/bench/loom/run

bench-weave: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/bench/weave/run

sweep-weave: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/bench/weave/suites

check-weave-long: all
	HEDDLE_BUILD='$(abs_builddir)' PROGRAMS=$${PROGRAMS:-3000} $(srcdir)/tests/e2e/weave_differential.sh

.PHONY: bench-loom bench-weave sweep-weave check-weave-long
