libheddle_a_SOURCES += \
	src/base/buffer.c src/base/buffer.h \
	src/base/digest.c src/base/digest.h \
	src/base/environment.c src/base/environment.h \
	src/base/error.c src/base/error.h \
	src/base/files.c src/base/files.h \
	src/base/json.c src/base/json.h \
	src/base/lines.c src/base/lines.h \
	src/base/map.c src/base/map.h \
	src/base/memory.c src/base/memory.h \
	src/base/pattern.c src/base/pattern.h \
	src/base/places.c src/base/places.h \
	src/base/strlist.c src/base/strlist.h \
	src/base/text.c src/base/text.h
