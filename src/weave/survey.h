/* The searches that decide one model: the first, and one for each thing that can also be varied. */
#ifndef HEDDLE_WEAVE_SURVEY_H
#define HEDDLE_WEAVE_SURVEY_H

#include "weave/examine.h"

/* Every schedule keeps to the deviations for its first `fixed` steps, and then nothing is varied.
 */
void survey(struct examination *examination, const struct words *deviations, uint32_t fixed);

#endif
