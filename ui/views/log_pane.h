/* The log pane, wherever it is shown: searching, following links, copying and saving. */
#ifndef HEDDLE_UI_LOG_PANE_H
#define HEDDLE_UI_LOG_PANE_H

#include "ui/app/app.h"

/* Then pager_draw draws it. */
void log_lay_out(struct app *app, struct item item, struct rect area);
bool log_handle(struct app *app, enum action action);
void log_mouse(struct app *app, const struct input *input);
bool log_locate(struct app *app, struct location *location);

#endif
