libheddle_a_SOURCES += \
	src/report/console.c src/report/console.h \
	src/report/history.c src/report/history.h \
	src/report/json_writer.c src/report/json_writer.h \
	src/report/merge.c src/report/merge.h \
	src/report/results.h \
	src/report/results_read.c \
	src/report/results_write.c \
	src/report/saved.c src/report/saved.h
