libheddle_a_SOURCES += \
	src/pack/archive.c src/pack/archive.h \
	src/pack/bundle.c src/pack/bundle.h \
	src/pack/contents.c src/pack/contents.h \
	src/pack/feed.c src/pack/feed.h \
	src/pack/licences.c src/pack/licences.h \
	src/pack/nuspec.c src/pack/nuspec.h \
	src/pack/record.c src/pack/record.h \
	src/pack/version.c src/pack/version.h
