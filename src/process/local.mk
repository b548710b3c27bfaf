libheddle_a_SOURCES += \
	src/process/changed_files.c src/process/changed_files.h \
	src/process/child.c src/process/child.h \
	src/process/go_env.c src/process/go_env.h \
	src/process/jobs.c src/process/jobs.h \
	src/process/pty.c src/process/pty.h \
	src/process/toolchain.c src/process/toolchain.h \
	src/process/work.c src/process/work.h

# It starts once for every test process, so it links nothing but the C library.
noinst_PROGRAMS = libexec/heddle-sandbox
libexec_heddle_sandbox_SOURCES = \
	src/process/sandbox/copying.c src/process/sandbox/copying.h \
	src/process/sandbox/find_in_layer.c \
	src/process/sandbox/find_in_mirror.c \
	src/process/sandbox/findings.c src/process/sandbox/findings.h \
	src/process/sandbox/landlock.c src/process/sandbox/landlock.h \
	src/process/sandbox/layout.c src/process/sandbox/layout.h \
	src/process/sandbox/main.c \
	src/process/sandbox/mirror.c src/process/sandbox/mirror.h \
	src/process/sandbox/mounts.c src/process/sandbox/mounts.h \
	src/process/sandbox/protocol.h \
	src/process/sandbox/supervision.c src/process/sandbox/supervision.h \
	src/process/sandbox/surroundings.c src/process/sandbox/surroundings.h
libexec_heddle_sandbox_LDADD = libheddle.a
