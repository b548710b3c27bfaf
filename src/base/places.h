/* Where heddle's own files are. The caller frees each path; a name of "" gives the folder. */
#ifndef HEDDLE_BASE_PLACES_H
#define HEDDLE_BASE_PLACES_H

/* The value of an environment variable that is set and not empty, or else the fallback. */
const char *getenv_or(const char *name, const char *fallback);

char *place_of_self(void);
/* A helper program such as heddle-go. */
char *place_of_helper(const char *name);
/* Something shipped, by its path in the source tree, such as runtime-cs/compiler.rsp. */
char *place_of_data(const char *name);

/* These follow the XDG base directory specification, and do not make the folder. */
char *place_in_cache(const char *name);
char *place_in_state(const char *name);
char *place_in_config(const char *name);
char *place_in_user_data(const char *name);

#endif
