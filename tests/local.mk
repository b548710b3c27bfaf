# Every test speaks TAP. A unit test is a cmocka program; an end-to-end test is a bash script.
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
	tests/e2e/converted.sh \
	tests/e2e/errors.sh \
	tests/e2e/gate.sh \
	tests/e2e/isolation.sh \
	tests/e2e/processes.sh \
	tests/e2e/runner.sh
E2E_TESTS += tests/e2e/system.sh

E2E_TESTS += \
	tests/e2e/go2cs.sh \
	tests/e2e/go2cs_recordings.sh \
	tests/e2e/interruption.sh \
	tests/e2e/reports.sh \
	tests/e2e/retries.sh \
	tests/e2e/shards.sh \
	tests/e2e/streams.sh
EXTRA_DIST += tests/e2e/ci_lib.sh tests/e2e/go2cs_lib.sh tests/e2e/read_report.py
