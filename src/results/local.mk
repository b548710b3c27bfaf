libheddle_a_SOURCES += \
	src/results/baseline.c src/results/baseline.h \
	src/results/history.c src/results/history.h \
	src/results/json_writer.c src/results/json_writer.h \
	src/results/measures.c src/results/measures.h \
	src/results/merge.c src/results/merge.h \
	src/results/results.h \
	src/results/results_feed.c src/results/results_feed.h \
	src/results/results_read.c \
	src/results/results_write.c \
	src/results/saved.c src/results/saved.h \
	src/results/shard.c src/results/shard.h
