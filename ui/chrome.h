/* What surrounds every view: the title, the status line, messages and the key hints. */
#ifndef HEDDLE_UI_CHROME_H
#define HEDDLE_UI_CHROME_H

#include "ui/app/app.h"

/* Brings the view on top up to date, and fits it to the window. */
void chrome_lay_out(struct app *app);
/* Draws what was last laid out, and sends it to the terminal. */
void chrome_draw(const struct app *app);

#endif
