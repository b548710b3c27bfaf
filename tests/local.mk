# Every test speaks TAP. A unit test is a cmocka program; an end-to-end test is a bash script.
# contrib/check adds the linters of tests/lint.
TESTS = $(UNIT_TESTS) $(E2E_TESTS)
check_PROGRAMS += $(UNIT_TESTS)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP HEDDLE_BUILD='$(abs_builddir)';
EXTRA_DIST += tests/e2e/lib.sh tests/unit/unit.h

UNIT_TESTS += tests/unit/base_test
tests_unit_base_test_LDADD = $(UNIT_LDADD)
E2E_TESTS += tests/e2e/host.sh tests/e2e/loader.sh tests/e2e/modules.sh

E2E_TESTS += \
	tests/e2e/acceptance.sh \
	tests/e2e/cache.sh \
	tests/e2e/completions.sh \
	tests/e2e/converted.sh \
	tests/e2e/errors.sh \
	tests/e2e/gate.sh \
	tests/e2e/isolation.sh \
	tests/e2e/sandbox.sh \
	tests/e2e/limits.sh \
	tests/e2e/messages.sh \
	tests/e2e/overwriting.sh \
	tests/e2e/processes.sh \
	tests/e2e/proof.sh \
	tests/e2e/reach.sh \
	tests/e2e/stored.sh \
	tests/e2e/runner.sh
E2E_TESTS += tests/e2e/freshness.sh tests/e2e/go_flags.sh tests/e2e/system.sh
EXTRA_DIST += tests/differential
E2E_TESTS += tests/e2e/benchmarks.sh tests/e2e/coverage.sh tests/e2e/fuzzing.sh

E2E_TESTS += \
	tests/e2e/go2cs.sh \
	tests/e2e/go2cs_folders.sh \
	tests/e2e/go2cs_recordings.sh \
	tests/e2e/interruption.sh \
	tests/e2e/reports.sh \
	tests/e2e/retries.sh \
	tests/e2e/shards.sh \
	tests/e2e/streams.sh
EXTRA_DIST += tests/e2e/ci_lib.sh tests/e2e/go2cs_lib.sh tests/e2e/read_report.py
UNIT_TESTS += tests/unit/events_test tests/unit/gate_test tests/unit/run_test
tests_unit_events_test_LDADD = $(UNIT_LDADD)
tests_unit_gate_test_LDADD = $(UNIT_LDADD)
tests_unit_run_test_LDADD = $(UNIT_LDADD)
UNIT_TESTS += tests/unit/saved_test
tests_unit_saved_test_LDADD = $(UNIT_LDADD)

# The seeded fuzzer has its own copy of the library, built with the sanitizers.
UNIT_TESTS += tests/fuzz/seeded
tests_fuzz_seeded_SOURCES = tests/fuzz/explorer_targets.c tests/fuzz/report_targets.c tests/fuzz/seeded.c tests/fuzz/targets.c tests/fuzz/targets.h
tests_fuzz_seeded_CFLAGS = $(AM_CFLAGS) -fsanitize=address,undefined -fno-sanitize-recover=all
tests_fuzz_seeded_LDADD = tests/fuzz/libsanitized.a $(DEPS_LIBS) -lm
check_LIBRARIES = tests/fuzz/libsanitized.a
tests_fuzz_libsanitized_a_SOURCES = $(libheddle_a_SOURCES)
tests_fuzz_libsanitized_a_CFLAGS = $(tests_fuzz_seeded_CFLAGS)

EXTRA_DIST += tests/bench tests/faults tests/fuzz/guided tests/fuzz/guided.c tests/lint tests/sanitize tests/installed tests/idle-server

bench: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/bench/run

fuzz:
	$(srcdir)/tests/fuzz/guided '$(DEPS_CFLAGS)' '$(DEPS_LIBS)' $(filter %.c,$(libheddle_a_SOURCES))

check-sanitizers: distdir
	$(srcdir)/tests/sanitize $(distdir)

check-installed: dist
	$(srcdir)/tests/installed $(distdir).tar.gz

check-idle-server: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/idle-server

check-agreement: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/differential/agreement

# Every fifth step also runs C#.
EDITS_SEED = 2
EDITS_STEPS = 300
check-edits: all
	GOCACHE="$$(go env GOCACHE)" XDG_CACHE_HOME='$(abs_builddir)/build/test-cache' \
		XDG_STATE_HOME='$(abs_builddir)/build/test-cache/state' \
		$(srcdir)/tests/differential/edits.py '$(abs_builddir)/heddle' $(EDITS_SEED) $(EDITS_STEPS) 5

check-faults: distdir
	rm -rf build/faults && $(MKDIR_P) build && mv $(distdir) build/faults
	$(srcdir)/tests/faults/run build/faults '$(FAULTS)'

.PHONY: check-agreement check-edits bench fuzz check-sanitizers check-installed check-idle-server check-faults
E2E_TESTS += tests/e2e/library.sh tests/e2e/pack.sh tests/e2e/pack_feed.sh
EXTRA_DIST += tests/library

# Every standard package that has tests. It goes on from build/library, and rewrites doc/standard-library.md.
.PHONY: sweep
sweep: all
	$(srcdir)/tests/library/sweep ./heddle build/library >build-library.md
	$(srcdir)/tests/language/regressions library $(srcdir)/doc/standard-library.md build-library.md
	mv build-library.md $(srcdir)/doc/standard-library.md

# The same for the published modules of tests/modules/packages.txt, build/modules and doc/modules.md.
EXTRA_DIST += tests/modules
.PHONY: sweep-modules
sweep-modules: all
	$(srcdir)/tests/modules/sweep ./heddle build/modules >build-modules.md
	$(srcdir)/tests/language/regressions library $(srcdir)/doc/modules.md build-modules.md
	mv build-modules.md $(srcdir)/doc/modules.md
