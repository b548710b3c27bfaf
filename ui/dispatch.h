/* Where input goes: to the dialog, the view on top, or the actions that hold in every view. */
#ifndef HEDDLE_UI_DISPATCH_H
#define HEDDLE_UI_DISPATCH_H

#include "ui/app/app.h"

void dispatch_input(struct app *app, const struct input *input);
/* Go has named some packages' folders, so the keys that waited for that can be answered. */
void dispatch_held(struct app *app);
void dispatch_drop_held(struct app *app);
/* Tells the dialog what has been typed, once however many keys came together. */
void dispatch_typed_text(struct app *app);

#endif
