/* What heddle-go knows about the packages, kept for as long as nothing that it read has changed. */
#ifndef HEDDLE_RUN_PLAN_H
#define HEDDLE_RUN_PLAN_H

#include "base/digest.h"
#include "base/map.h"
#include "base/strlist.h"

#include <cJSON.h>

struct run;
struct session;

struct plan {
	cJSON *root;         /* NULL until loaded */
	struct map packages; /* their objects, by import path */
	struct digest go_environment;
	bool reusable; /* false when GOFLAGS names inputs that heddle cannot see */
	const char *goroot;
	const char *modcache; /* empty when Go has none */
};

/* Names the question that a plan answers: the folder, the patterns and the options. */
struct digest plan_question(const struct session *session);
/* Calls done, perhaps at once, with session->plan current or run->failure set. */
void plan_load(struct run *run, void (*done)(struct run *));
void plan_free(struct plan *plan);

/* The fields that every request to heddle-go has. The caller frees it. */
cJSON *plan_request(const struct session *session);
/* A field of the plan's "go" object. */
const char *plan_go(const struct plan *plan, const char *name);

#endif
