/* Go's settings, as the go command itself gives them. */
#ifndef HEDDLE_PROCESS_GO_ENV_H
#define HEDDLE_PROCESS_GO_ENV_H

#include "process/child.h"

#include <cJSON.h>

/* `values` has each variable by its name, or is NULL if go failed. It lasts for the call. */
typedef void go_env_answered(void *context, const cJSON *values);
void go_env_ask(struct children *children, const char *go, go_env_answered *done, void *context);

/* Waits for the value of GOFLAGS, which is empty when there is no go. The caller frees it. */
char *go_flags_text(void);
/* Adds its words. */
void go_flags(struct strlist *flags);
/*
 * The program on PATH through which go runs another system's binaries, or NULL. The caller frees
 * it. A target of NULL is Go's own setting.
 */
char *go_foreign_launcher(const cJSON *values, const char *goos, const char *goarch);
/* Splits a list such as GOFLAGS or -exec as the go command does: only a whole word is quoted. */
void go_split_words(struct strlist *words, const char *text);

#endif
