libheddle_a_SOURCES += \
	src/run/session.h \
	src/run/settings.h

libheddle_a_SOURCES += \
	src/run/pty.c src/run/pty.h \
	src/run/sources.c src/run/sources.h \
	src/run/watch.c src/run/watch.h
