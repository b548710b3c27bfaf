heddle_SOURCES += \
	src/cli/batch.c \
	src/cli/batch_scope.c src/cli/batch_scope.h \
	src/cli/capabilities.c \
	src/cli/clean.c \
	src/cli/cli.h \
	src/cli/commands.h \
	src/cli/convert.c \
	src/cli/doctor.c \
	src/cli/driver.c src/cli/driver.h \
	src/cli/exec.c \
	src/cli/explore.c \
	src/cli/list.c \
	src/cli/main.c \
	src/cli/options.c \
	src/cli/outputs.c src/cli/outputs.h \
	src/cli/report.c
