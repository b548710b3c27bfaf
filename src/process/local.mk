libheddle_a_SOURCES += \
	src/process/child.c src/process/child.h \
	src/process/go_env.c src/process/go_env.h \
	src/process/jobs.c src/process/jobs.h \
	src/process/pty.c src/process/pty.h \
	src/process/toolchain.c src/process/toolchain.h \
	src/process/work.c src/process/work.h

# It starts once for every test process, so it links nothing but the C library.
noinst_PROGRAMS = libexec/heddle-sandbox
libexec_heddle_sandbox_SOURCES = \
	src/process/sandbox/copy.c \
	src/process/sandbox/isolate.h \
	src/process/sandbox/main.c \
	src/process/sandbox/overlay.c \
	src/process/sandbox/protocol.h
libexec_heddle_sandbox_LDADD = libheddle.a
