libheddle_a_SOURCES += \
	src/events/build_log.c src/events/build_log.h \
	src/events/ending.c \
	src/events/event_line.c src/events/event_line.h \
	src/events/go2cs_events.c src/events/go2cs_events.h \
	src/events/go_event.c src/events/go_event.h \
	src/events/go_frames.c src/events/go_frames.h \
	src/events/go_json.c src/events/go_json.h \
	src/events/host_events.c src/events/host_events.h \
	src/events/saved_runs.c src/events/saved_runs.h \
	src/events/stream.c src/events/stream.h \
	src/events/tracker.c src/events/tracker.h \
	src/events/tracker_state.h
