libheddle_a_SOURCES += \
	src/logs/diff.c src/logs/diff.h \
	src/logs/escapes.c src/logs/escapes.h \
	src/logs/failure.c src/logs/failure.h \
	src/logs/go_folders.c src/logs/go_folders.h \
	src/logs/line_table.c src/logs/line_table.h \
	src/logs/links.c src/logs/links.h \
	src/logs/message.c src/logs/message.h \
	src/logs/sources.c src/logs/sources.h
