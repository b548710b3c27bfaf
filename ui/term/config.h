/* The explorer's configuration file: keys, colours and options. */
#ifndef HEDDLE_UI_CONFIG_H
#define HEDDLE_UI_CONFIG_H

#include "base/error.h"
#include "ui/term/keys.h"
#include "ui/term/theme.h"

struct config {
	struct keymap keymap;
	struct theme_choices theme;
	unsigned sides; /* a set of SIDE_BIT, for when the command line names none */
	bool mouse;
	bool wrap;
};

/* The defaults, changed by the user's file if there is one. */
bool config_load(struct config *config, struct error *err);
/* The defaults, changed by text. An error begins with the number of its line. */
bool config_parse(struct config *config, const char *text, size_t length, struct error *err);

#endif
