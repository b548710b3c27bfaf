heddle_SOURCES += \
	src/cli/cli.h \
	src/cli/commands.h \
	src/cli/main.c \
	src/cli/options.c
