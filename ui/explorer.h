/* The explorer, as the command line sees it. */
#ifndef HEDDLE_UI_EXPLORER_H
#define HEDDLE_UI_EXPLORER_H

#include "model/model.h"
#include "ui/app/options.h"

/* Returns when the user quits, leaving the results in the model. Dies of a signal that ends it. */
bool explorer_run(const struct explorer_options *options, struct model *model, struct error *err);

#endif
