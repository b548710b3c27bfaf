UNIT_TESTS += tests/unit/ui_config_test tests/unit/ui_logs_test
tests_unit_ui_config_test_LDADD = $(UNIT_LDADD)
tests_unit_ui_logs_test_LDADD = $(UNIT_LDADD)

check_PROGRAMS += tests/screen/screen-driver
tests_screen_screen_driver_SOURCES = \
	tests/screen/driver/commands.h \
	tests/screen/driver/expect.c \
	tests/screen/driver/main.c \
	tests/screen/driver/measure.c \
	tests/screen/driver/picture.c \
	tests/screen/driver/screen.c tests/screen/driver/screen.h
tests_screen_screen_driver_LDADD = $(LDADD) -lutil

E2E_TESTS += \
	tests/screen/daily.sh \
	tests/screen/files.sh \
	tests/screen/fuzzing.sh \
	tests/screen/go2cs.sh \
	tests/screen/habits.sh \
	tests/screen/logs.sh \
	tests/screen/measures.sh \
	tests/screen/names.sh \
	tests/screen/running.sh \
	tests/screen/sides.sh \
	tests/screen/stepper.sh \
	tests/screen/tree.sh
EXTRA_DIST += tests/screen/lib.sh
EXTRA_DIST += tests/screen/benchmark.sh tests/screen/screenshots.sh

.PHONY: bench-explorer screenshots
bench-explorer: all tests/screen/screen-driver
	HEDDLE_BUILD='$(abs_builddir)' bash $(srcdir)/tests/screen/benchmark.sh
screenshots: all tests/screen/screen-driver
	HEDDLE_BUILD='$(abs_builddir)' bash $(srcdir)/tests/screen/screenshots.sh
