libheddle_a_SOURCES += \
	ui/actions/actions.c ui/actions/actions.h \
	ui/actions/debugger.c ui/actions/debugger.h \
	ui/actions/waiving.c \
	ui/app/app.c ui/app/app.h \
	ui/app/options.h \
	ui/chrome.c ui/chrome.h \
	ui/dispatch.c ui/dispatch.h \
	ui/explorer.c ui/explorer.h \
	ui/feed.c ui/feed.h \
	ui/logs/alignment.c ui/logs/alignment.h \
	ui/logs/causes.c ui/logs/causes.h \
	ui/logs/document.c ui/logs/document.h \
	ui/logs/line.c ui/logs/line.h \
	ui/logs/notes.c ui/logs/notes.h \
	ui/logs/pager.c ui/logs/pager.h \
	ui/logs/pager_draw.c \
	ui/logs/pager_layout.c \
	ui/logs/pager_rows.c \
	ui/logs/pager_search.c \
	ui/runs/choices.c \
	ui/runs/modes.c \
	ui/runs/rates.c \
	ui/runs/runs.c ui/runs/runs.h \
	ui/runs/state.h \
	ui/runs/targets.c ui/runs/targets.h \
	ui/runs/updating.c \
	ui/runs/watching.c \
	ui/runs/wording.c \
	ui/source/listing.c ui/source/listing.h \
	ui/source/reach.c ui/source/reach.h \
	ui/stepper/chooser.c \
	ui/stepper/lanes.c \
	ui/stepper/opening.h \
	ui/stepper/panels.c \
	ui/stepper/stepper.c ui/stepper/stepper.h \
	ui/stepper/stepper_keys.c \
	ui/stepper/what_if.c \
	ui/term/actions.def \
	ui/term/config.c ui/term/config.h \
	ui/term/draw.c ui/term/draw.h \
	ui/term/keys.c ui/term/keys.h \
	ui/term/prompt.c ui/term/prompt.h \
	ui/term/scroll.c ui/term/scroll.h \
	ui/term/terminal.c ui/term/terminal.h \
	ui/term/theme.c ui/term/theme.h \
	ui/tree/coverage_column.c ui/tree/coverage_column.h \
	ui/tree/filter.c ui/tree/filter.h \
	ui/tree/folders.c ui/tree/folders.h \
	ui/tree/item.c ui/tree/item.h \
	ui/tree/outline.c ui/tree/outline.h \
	ui/tree/row.c ui/tree/row.h \
	ui/views/benchmarks_view.c \
	ui/views/causes_view.c \
	ui/views/coverage_view.c \
	ui/views/help_view.c \
	ui/views/log_pane.c ui/views/log_pane.h \
	ui/views/options_view.c \
	ui/views/pty_view.c \
	ui/views/source_view.c \
	ui/views/tree_view.c \
	ui/views/views.h
