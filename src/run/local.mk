libheddle_a_SOURCES += \
	src/run/command.c \
	src/run/discover.c \
	src/run/go_side.c \
	src/run/inputs.c \
	src/run/inquiry.c src/run/inquiry.h \
	src/run/jobs.c src/run/jobs.h \
	src/run/launch.c \
	src/run/plan.c src/run/plan.h \
	src/run/retry.c src/run/retry.h \
	src/run/run.h \
	src/run/schedule.c \
	src/run/selection.c src/run/selection.h \
	src/run/session.c src/run/session.h \
	src/run/settings.c src/run/settings.h \
	src/run/shim.c src/run/shim.h \
	src/run/watch.c src/run/watch.h \
	src/run/weaving.c src/run/weaving.h
