/* The ways into the stepper. */
#ifndef HEDDLE_UI_STEPPER_OPENING_H
#define HEDDLE_UI_STEPPER_OPENING_H

#include "ui/app/app.h"

/* On an item's recorded seed, or the trace of its result. False when it has neither. */
bool stepper_open(struct app *app, struct item item);
/* Asks for a seed of the top view's test, and steps through it. */
void stepper_ask_seed(struct app *app);

#endif
