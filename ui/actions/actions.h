/* What the explorer does outside itself: the editor, the clipboard, files and waivers. */
#ifndef HEDDLE_UI_ACTIONS_H
#define HEDDLE_UI_ACTIONS_H

#include "ui/app/app.h"

/* actions.c */
/* Where the top view's subject failed or is declared. Says so when that is nowhere. */
bool locate_subject(struct app *app, struct location *location);
void edit_location(struct app *app, const struct location *location);
/* `done` gets the app and the editor's status. */
void edit_file(struct app *app, const char *path, int line, void (*done)(void *app, int status));
void show_command(struct app *app, const struct items *selection);

/* waiving.c */
void draft_waiver(struct app *app);

#endif
