/* Reads saved results and `go test -json` streams into the model, a slice at a time. */
#ifndef HEDDLE_UI_FEED_H
#define HEDDLE_UI_FEED_H

#include "ui/app/app.h"

/* Opens every file, so that a wrong name is reported before the screen is taken. */
struct feed *feed_open(struct app *app, const struct strlist *paths, struct error *err);
void feed_start(struct feed *feed);
/* Stops reading, and sets app->feed to NULL. The feed does this itself at its end. */
void feed_close(struct feed *feed);
void feed_describe(const struct feed *feed, struct buffer *out);

#endif
