#include "weave/outcome.h"

#include "base/text.h"

static const char *const names[OUTCOME_COUNT] = {
	[OUTCOME_PASS] = "pass",
	[OUTCOME_SKIP] = "skip",
	[OUTCOME_ASSERTION] = "assertion",
	[OUTCOME_PANIC] = "panic",
	[OUTCOME_DEADLOCK] = "deadlock",
	[OUTCOME_LEAK] = "leak",
	[OUTCOME_INCOMPLETE] = "incomplete",
	[OUTCOME_DIVERGED] = "diverged",
	[OUTCOME_ERROR] = "error",
	[OUTCOME_RACE] = "race",
	[OUTCOME_EXHAUSTED] = "exhausted",
	[OUTCOME_UNEXPLORED] = "unexplored",
};

const char *outcome_name(enum outcome outcome)
{
	return names[outcome];
}

bool outcome_parse(const char *name, enum outcome *outcome)
{
	for (enum outcome candidate = 0; candidate < OUTCOME_COUNT; candidate++) {
		if (text_equal(name, names[candidate])) {
			*outcome = candidate;
			return true;
		}
	}
	return false;
}

bool outcome_is_finding(enum outcome outcome)
{
	return (outcome >= OUTCOME_ASSERTION && outcome <= OUTCOME_LEAK) || outcome == OUTCOME_RACE;
}
