libheddle_a_SOURCES += \
	src/report/benchmarks.c src/report/benchmarks.h \
	src/report/cases.c src/report/cases.h \
	src/report/console.c src/report/console.h \
	src/report/console_failures.c \
	src/report/coverage.c src/report/coverage.h \
	src/report/github.c \
	src/report/junit.c \
	src/report/markdown.c src/report/markdown.h \
	src/report/report.h \
	src/report/report_file.c \
	src/report/summary.c src/report/summary.h \
	src/report/trx.c \
	src/report/xml.c src/report/xml.h
