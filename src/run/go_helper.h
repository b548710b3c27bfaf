/* A question to heddle-go in the course of a run. */
#ifndef HEDDLE_RUN_GO_HELPER_H
#define HEDDLE_RUN_GO_HELPER_H

#include "run/side_run.h"

/* `reply` lasts for the call. When it is NULL, `complaint` says why, or is NULL after a cancel. */
typedef void go_helper_answered(void *context, cJSON *reply, const char *complaint);

/* The fields that every request has, to add to. */
cJSON *go_helper_request(const struct run *run);
/* Frees the request. */
void go_helper_ask(const struct run *run, const char *command, cJSON *request,
                   go_helper_answered *done, void *context);

#endif
