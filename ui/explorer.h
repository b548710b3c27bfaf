/* The explorer, as the command line sees it. */
#ifndef HEDDLE_UI_EXPLORER_H
#define HEDDLE_UI_EXPLORER_H

#include "model/model.h"
#include "run/settings.h"

struct explorer_options {
	const struct settings *settings;
	bool saved; /* the settings' patterns are files of results, not packages */
	bool start; /* run everything at once */
	bool watch;
	bool keeps_results; /* so look for changed sources once more, at the end */
};

/* Returns when the user quits, leaving the results in the model. Dies of a signal that ends it. */
bool explorer_run(const struct explorer_options *options, struct model *model, struct error *err);

#endif
