heddle_SOURCES += \
	src/cli/batch_scope.c src/cli/batch_scope.h \
	src/cli/cli.h \
	src/cli/commands/batch.c \
	src/cli/commands/capabilities.c \
	src/cli/commands/clean.c \
	src/cli/commands/commands.h \
	src/cli/commands/convert.c \
	src/cli/commands/doctor.c \
	src/cli/commands/env.c \
	src/cli/commands/exec.c \
	src/cli/commands/explore.c \
	src/cli/commands/go.c \
	src/cli/commands/list.c \
	src/cli/commands/pack.c \
	src/cli/commands/report.c \
	src/cli/commands/search.c \
	src/cli/driver.c src/cli/driver.h \
	src/cli/go_arguments.c src/cli/go_arguments.h \
	src/cli/go_options.c src/cli/go_options.h \
	src/cli/main.c \
	src/cli/measure_options.c src/cli/measure_options.h \
	src/cli/modules.c src/cli/modules.h \
	src/cli/options.c \
	src/cli/outputs.c src/cli/outputs.h
