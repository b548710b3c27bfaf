/* What the command line asks of the explorer. */
#ifndef HEDDLE_UI_OPTIONS_H
#define HEDDLE_UI_OPTIONS_H

#include "model/settings.h"

struct explorer_options {
	const struct settings *settings;
	bool saved;      /* the settings' patterns are files of results, not packages */
	bool side_given; /* so the config file's does not hold */
	bool start;      /* run everything at once */
	bool watch;
	bool keeps_results; /* so look for changed sources once more, at the end */
};

#endif
