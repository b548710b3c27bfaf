/* Each of these puts a view on top of the stack, or says why it cannot. */
#ifndef HEDDLE_UI_VIEWS_H
#define HEDDLE_UI_VIEWS_H

#include "ui/app/app.h"

void tree_view_open(struct app *app);
/* Results have arrived: shows the first failure, unless the user is already looking around. */
void tree_view_greet(struct app *app);

void source_view_open(struct app *app, const struct location *location);
void causes_view_open(struct app *app);
void coverage_view_open(struct app *app);
void benchmarks_view_open(struct app *app);
void pty_view_open(struct app *app);
void options_view_open(struct app *app);
void help_view_open(struct app *app);

#endif
