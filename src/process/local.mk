libheddle_a_SOURCES += \
	src/process/child.c src/process/child.h \
	src/process/pty.c src/process/pty.h \
	src/process/toolchain.c src/process/toolchain.h

# It starts once for every test process, so it links nothing but the C library.
noinst_PROGRAMS = libexec/heddle-sandbox
libexec_heddle_sandbox_SOURCES = \
	src/process/sandbox/copy.c \
	src/process/sandbox/isolate.h \
	src/process/sandbox/main.c \
	src/process/sandbox/overlay.c
libexec_heddle_sandbox_LDADD = libheddle.a
