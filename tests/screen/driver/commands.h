/* The commands of a screen script. Each takes the rest of its line and says whether it held. */
#ifndef SCREEN_DRIVER_COMMANDS_H
#define SCREEN_DRIVER_COMMANDS_H

#include "screen.h"

/* expect.c */
bool expect_text(struct screen *screen, char *pattern);
bool expect_no_text(struct screen *screen, char *pattern);
bool expect_style(struct screen *screen, char *style_and_pattern);
bool expect_output(struct screen *screen, char *pattern);
bool expect_no_output(struct screen *screen, char *pattern);
bool expect_clipboard(struct screen *screen, char *pattern);
bool save_clipboard(struct screen *screen, char *path);
bool expect_exit(struct screen *screen, char *status);
bool expect_restored(struct screen *screen, char *unused);
bool locate_text(struct screen *screen, const char *pattern, VTermPos *at);

/* picture.c */
bool save_picture(struct screen *screen, char *path);

/* measure.c */
bool measure_keys(struct screen *screen, char *arguments);
bool measure_memory(struct screen *screen, char *label);
bool measure_idle(struct screen *screen, char *label);

#endif
