libheddle_a_SOURCES += \
	src/run/session.h \
	src/run/settings.h
