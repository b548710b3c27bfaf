libheddle_a_SOURCES += \
	src/measure/coverage.c src/measure/coverage.h \
	src/measure/figures.c src/measure/figures.h \
	src/measure/profile.c src/measure/profile.h
