libheddle_a_SOURCES += \
	src/cache/clean.c src/cache/clean.h \
	src/cache/digests.c src/cache/digests.h \
	src/cache/store.c src/cache/store.h
