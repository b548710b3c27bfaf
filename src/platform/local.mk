libheddle_a_SOURCES += \
	src/platform/linux.c \
	src/platform/platform.h
