libheddle_a_SOURCES += \
	src/model/log.c src/model/log.h \
	src/model/model.c src/model/model.h \
	src/model/test.c src/model/test.h \
	src/model/verdict.c src/model/verdict.h
