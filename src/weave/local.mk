libheddle_a_SOURCES += \
	src/run/inquiry.h \
	src/weave/outcome.c \
	src/weave/outcome.h \
	src/weave/trace.c \
	src/weave/trace.h
