libheddle_a_SOURCES += \
	src/backend/backend.c src/backend/backend.h \
	src/backend/builtin/backend.c \
	src/backend/builtin/builtin.h \
	src/backend/builtin/compile.c \
	src/backend/builtin/convert.c \
	src/backend/builtin/folder.c \
	src/backend/builtin/libraries.c \
	src/backend/builtin/program.c \
	src/backend/builtin/roslyn.c src/backend/builtin/roslyn.h \
	src/backend/builtin/roslyn_wire.c src/backend/builtin/roslyn_wire.h \
	src/backend/builtin/units.c \
	src/backend/go2cs/backend.c \
	src/backend/go2cs/build.c \
	src/backend/go2cs/convert.c \
	src/backend/go2cs/converter.c \
	src/backend/go2cs/go2cs.h \
	src/backend/go2cs/guard.c \
	src/backend/go2cs/log_ops.c \
	src/backend/go2cs/manifest.c \
	src/backend/go2cs/positions.c src/backend/go2cs/positions.h \
	src/backend/go2cs/projects.c \
	src/backend/go2cs/provenance.c \
	src/backend/go2cs/ruling.c \
	src/backend/go2cs/tree.c \
	src/backend/order.c src/backend/order.h
