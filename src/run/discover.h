/* Brings the model up to date with the plan. */
#ifndef HEDDLE_RUN_DISCOVER_H
#define HEDDLE_RUN_DISCOVER_H

#include "backend/backend.h"

/* False when the back end refuses them all. err is also set for a pattern that found nothing. */
bool discover_packages(struct backend *backend, struct error *err);

#endif
