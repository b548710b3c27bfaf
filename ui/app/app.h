/* What the explorer's views share: its state, the stack of views, and the bottom lines. */
#ifndef HEDDLE_UI_APP_H
#define HEDDLE_UI_APP_H

#include "ui/app/options.h"
#include "ui/logs/pager.h"
#include "ui/term/config.h"
#include "ui/term/prompt.h"
#include "ui/tree/outline.h"

struct app;
struct view;

/* A list of these ends with ACTION_NONE. The line shows as many as fit. */
struct hint {
	enum action action;
	const char *label;
};

/* A frame is update, lay_out and draw, in that order. Only the last two are needed. */
struct view_ops {
	/* Catches up with the model and the cursor: the subject, the hints, the file on show. */
	void (*update)(struct view *view);
	/* Divides the area, and scrolls each part to its cursor. */
	void (*lay_out)(struct view *view, struct rect area);
	void (*draw)(const struct view *view);
	/* False leaves the action to the explorer. */
	bool (*handle)(struct view *view, enum action action);
	void (*mouse)(struct view *view, const struct input *input);
	/* Sees input before the key table does. True when it has used it. */
	bool (*intercept)(struct view *view, const struct input *input);
	/* The line in question, when that is not where the subject failed. */
	bool (*locate)(struct view *view, struct location *location);
	/* The line of Go that the user has moved to, for a debugger to stop at. */
	bool (*choose_line)(struct view *view, struct location *location);
	/* What to run, when that is not just the subject. The caller frees the items. */
	struct items (*select)(struct view *view);
	/* Frees what the view holds, but not the view. */
	void (*close)(struct view *view);
};

/* The first member of each view's own struct, which the stack frees. */
struct view {
	const struct view_ops *ops;
	struct app *app;
	struct view *below;
	struct item subject;
	unsigned sections; /* of the key table, besides the general ones */
	const struct hint *hints;
	const char *activity; /* for the status line, while it waits for something; or NULL */
	const char *seed;     /* of the schedule on show, or NULL */
	bool exclusive;       /* the general keys do not hold */
};

/* A question asked on the status line. Only accepted is needed. */
struct dialog {
	const char *label;
	const char *help;
	void (*edited)(struct app *app, const char *text);
	void (*accepted)(struct app *app, const char *text);
	void (*cancelled)(struct app *app);
};

/* What the folders below ui/ ask of the explorer as a whole. */
struct app_ops {
	uv_timer_cb paint; /* the timer's data is the app */
	void (*results_arrived)(struct app *app);
	void (*quit)(struct app *app);
};

struct app {
	const struct app_ops *ops;
	const struct explorer_options *options;
	uv_loop_t loop;
	uv_timer_t frame_timer;
	uv_idle_t search_idle;
	struct config config;
	struct model *model;
	struct outline outline;
	struct pager pager;
	struct runs *runs;
	struct feed *feed; /* while saved results are being read */
	struct view *top;

	const struct dialog *dialog;
	struct prompt prompt;
	bool prompt_edited;
	char *update_arguments; /* as last typed, or NULL */
	char *message;          /* shown until the next key */
	enum role message_role;

	struct input *held; /* what waits for go to name a package's folder; each owns its text */
	size_t held_count;

	bool touched; /* the user has pressed a key, so the cursor is theirs */
	bool behind;  /* input has come since the last frame */
	bool quitting;
	int fatal_signal;
	struct error *failure;
};

/* Asks for a frame soon, after a change that no key caused. */
void app_changed(struct app *app);
PRINTF_LIKE(3) void app_say(struct app *app, enum role role, const char *format, ...);
/* Shows the error and clears it. */
void app_complain(struct app *app, struct error *err);
void app_ask(struct app *app, const struct dialog *dialog, const char *text);
/* Returns a new view of `size` bytes, now on top, with the subject of the one below. */
void *app_push(struct app *app, const struct view_ops *ops, size_t size);
void app_pop(struct app *app);
/* The name of an action's first key, in a buffer that the next call reuses. */
const char *app_key(const struct app *app, enum action action);

#endif
