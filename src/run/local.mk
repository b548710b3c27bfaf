libheddle_a_SOURCES += \
	src/run/backend.h \
	src/run/builtin/backend.c \
	src/run/builtin/builtin.h \
	src/run/builtin/compile.c \
	src/run/builtin/convert.c \
	src/run/builtin/folder.c \
	src/run/builtin/program.c \
	src/run/builtin/roslyn.c src/run/builtin/roslyn.h \
	src/run/builtin/roslyn_wire.c src/run/builtin/roslyn_wire.h \
	src/run/builtin/units.c \
	src/run/child.c src/run/child.h \
	src/run/clean.c src/run/clean.h \
	src/run/command.c \
	src/run/digests.c src/run/digests.h \
	src/run/discover.c \
	src/run/go2cs/backend.c \
	src/run/go2cs/build.c \
	src/run/go2cs/convert.c \
	src/run/go2cs/go2cs.h \
	src/run/go2cs/manifest.c \
	src/run/go2cs/positions.c src/run/go2cs/positions.h \
	src/run/go2cs/provenance.c \
	src/run/go2cs/ruling.c \
	src/run/go2cs/tree.c \
	src/run/go_side.c \
	src/run/inputs.c \
	src/run/jobs.c src/run/jobs.h \
	src/run/launch.c \
	src/run/plan.c src/run/plan.h \
	src/run/pty.c src/run/pty.h \
	src/run/retry.c src/run/retry.h \
	src/run/run.h \
	src/run/schedule.c \
	src/run/selection.c src/run/selection.h \
	src/run/session.c \
	src/run/session.h \
	src/run/settings.c \
	src/run/settings.h \
	src/run/sources.c src/run/sources.h \
	src/run/store.c src/run/store.h \
	src/run/toolchain.c src/run/toolchain.h \
	src/run/watch.c src/run/watch.h

# It starts once for every test process, so it links nothing but the C library.
noinst_PROGRAMS = libexec/heddle-sandbox
libexec_heddle_sandbox_SOURCES = \
	src/run/sandbox/copy.c \
	src/run/sandbox/isolate.h \
	src/run/sandbox/main.c \
	src/run/sandbox/overlay.c
libexec_heddle_sandbox_LDADD = libheddle.a
