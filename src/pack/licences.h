/* The licences and notices that a bundle's code comes under. */
#ifndef HEDDLE_PACK_LICENCES_H
#define HEDDLE_PACK_LICENCES_H

#include "pack/bundle.h"

/* Those of the whole module. Those of a folder within it are in licenses/<folder>/. */
#define LICENCE_FILE "LICENSE.txt"

/* Adds them to its archive. A module that has none is a warning. */
bool licences_add(struct bundle *bundle, struct strlist *warnings, struct error *err);

#endif
