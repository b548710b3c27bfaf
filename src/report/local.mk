libheddle_a_SOURCES += \
	src/report/baseline.c src/report/baseline.h \
	src/report/cases.c src/report/cases.h \
	src/report/console.c src/report/console.h \
	src/report/console_failures.c \
	src/report/github.c \
	src/report/history.c src/report/history.h \
	src/report/json_writer.c src/report/json_writer.h \
	src/report/junit.c \
	src/report/markdown.c \
	src/report/merge.c src/report/merge.h \
	src/report/report.h \
	src/report/report_file.c \
	src/report/results.h \
	src/report/results_feed.c src/report/results_feed.h \
	src/report/results_read.c \
	src/report/results_write.c \
	src/report/saved.c src/report/saved.h \
	src/report/shard.c src/report/shard.h \
	src/report/summary.c src/report/summary.h \
	src/report/trx.c \
	src/report/xml.c src/report/xml.h
