libheddle_a_SOURCES += \
	src/model/category.c src/model/category.h \
	src/model/held_back.c src/model/held_back.h \
	src/model/library.c src/model/library.h \
	src/model/log.c src/model/log.h \
	src/model/log_ops.c src/model/log_ops.h \
	src/model/model.c src/model/model.h \
	src/model/notes.c src/model/notes.h \
	src/model/pairing.c src/model/pairing.h \
	src/model/reach.c src/model/reach.h \
	src/model/searches.c src/model/searches.h \
	src/model/selection.c src/model/selection.h \
	src/model/settings.c src/model/settings.h \
	src/model/status.c src/model/status.h \
	src/model/test.c src/model/test.h \
	src/model/verdict.c src/model/verdict.h \
	src/model/waiver.c src/model/waiver.h \
	src/model/waiver_file.c
