libheddle_a_SOURCES += \
	src/cache/clean.c src/cache/clean.h \
	src/cache/digests.c src/cache/digests.h \
	src/cache/go_binary.c src/cache/go_binary.h \
	src/cache/passes.c src/cache/passes.h \
	src/cache/plan.c src/cache/plan.h \
	src/cache/plan_file.c src/cache/plan_file.h \
	src/cache/sources.c src/cache/sources.h \
	src/cache/store.c src/cache/store.h \
	src/cache/test_log.c src/cache/test_log.h
