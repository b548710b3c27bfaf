#include "model/verdict.h"

#include "base/text.h"

static const char *const verdict_names[VERDICT_COUNT] = {
	[VERDICT_NONE] = "none",
	[VERDICT_QUEUED] = "queued",
	[VERDICT_RUNNING] = "running",
	[VERDICT_PAUSED] = "paused",
	[VERDICT_PASS] = "pass",
	[VERDICT_SKIP] = "skip",
	[VERDICT_EXCLUDED] = "excluded",
	[VERDICT_NOT_RUN] = "not-run",
	[VERDICT_INTERRUPTED] = "interrupted",
	[VERDICT_FAIL] = "fail",
	[VERDICT_TIMEOUT] = "timeout",
	[VERDICT_UNSUPPORTED] = "unsupported",
	[VERDICT_INFRASTRUCTURE_ERROR] = "infrastructure-error",
	[VERDICT_BUILD_FAILED] = "build-failed",
};

static const char *const status_names[STATUS_COUNT] = {
	[STATUS_NONE] = "not-run",
	[STATUS_VALIDATED] = "validated",
	[STATUS_PASSING] = "passing",
	[STATUS_NOT_APPLICABLE] = "not-applicable",
	[STATUS_FAILING] = "failing",
	[STATUS_CONVERSION_BLOCKED] = "conversion-blocked",
	[STATUS_INFRASTRUCTURE_BLOCKED] = "infrastructure-blocked",
};

const char *side_name(enum side side)
{
	return side == SIDE_GO ? "go" : "cs";
}

const char *side_label(enum side side)
{
	return side == SIDE_GO ? "Go" : "C#";
}

const char *verdict_name(enum verdict verdict)
{
	return verdict_names[verdict];
}

const char *status_name(enum status status)
{
	return status_names[status];
}

bool verdict_parse(const char *name, enum verdict *verdict)
{
	for (*verdict = VERDICT_COUNT - 1; *verdict > VERDICT_NONE; (*verdict)--)
		if (text_equal(name, verdict_names[*verdict]))
			return true;
	return text_equal(name, verdict_names[VERDICT_NONE]);
}

bool status_parse(const char *name, enum status *status)
{
	for (*status = STATUS_COUNT - 1; *status > STATUS_NONE; (*status)--)
		if (text_equal(name, status_names[*status]))
			return true;
	return text_equal(name, status_names[STATUS_NONE]);
}

bool verdict_is_pending(enum verdict verdict)
{
	return verdict > VERDICT_NONE && verdict < VERDICT_PASS;
}

bool verdict_is_final(enum verdict verdict)
{
	return verdict >= VERDICT_PASS;
}

bool verdict_is_bad(enum verdict verdict)
{
	return verdict >= VERDICT_NOT_RUN;
}

bool status_is_good(enum status status)
{
	return status >= STATUS_VALIDATED && status <= STATUS_NOT_APPLICABLE;
}

const char *verdict_final_name(enum verdict verdict)
{
	return verdict_name(verdict_is_pending(verdict) ? VERDICT_NOT_RUN : verdict);
}
