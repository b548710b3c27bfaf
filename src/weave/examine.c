#include "weave/examine.h"

#include "weave/seed_file.h"
#include "weave/survey.h"

#include <stdlib.h>
#include <string.h>

void examination_fail(struct examination *examination, enum outcome outcome, char *message)
{
	examination->outcome = outcome;
	free(examination->message);
	examination->message = message;
}

void examine_seed(struct examination *examination, const struct seed *seed)
{
	struct error err = {0};

	examination->is_replay = true;
	examination->schedules = 1;
	if (replay_seed(&examination->replay, &examination->crew, &examination->options, seed,
	                &err))
		examination->outcome = examination->replay.outcome;
	else
		examination_fail(examination, OUTCOME_ERROR, err.message);
}

/* An old seed is only ever a short cut to a failure: the search decides that a test passes. */
static bool fails_again(struct examination *examination, const char *text, bool is_kept)
{
	struct crew *crew = &examination->crew;
	bool was_isolated = crew->is_isolated;
	struct replay *replay = &examination->replay;
	struct seed seed;

	if (!seed_parse(&seed, text, NULL))
		return false;
	crew->is_isolated = true;
	bool fails = seed.ordinal == crew->main->model.ordinal &&
	             !((seed.rules.flags ^ examination->options.rules.flags) &
	               (RULE_ORDINARY | (is_kept ? 0 : RULE_EAGER_TIMERS))) &&
	             replay_seed(replay, crew, &examination->options, &seed, NULL) &&
	             outcome_is_finding(replay->outcome);
	crew->is_isolated = was_isolated;
	seed_free(&seed);
	if (fails) {
		examination->outcome = replay->outcome;
		examination->schedules = 1;
		strlist_add(&examination->notes, is_kept ? "the seed is from " KEPT_SEEDS
		                                         : "the seed is from an earlier run");
		return true;
	}
	if (is_kept && replay->outcome == OUTCOME_DIVERGED)
		strlist_addf(&examination->notes, KEPT_SEEDS " has %s, but %s", text,
		             json_text(replay->trace, "message"));
	replay_free(replay);
	return false;
}

void examine_model(struct examination *examination)
{
	const char *test = examination->crew.main->model.test;
	struct strlist seeds = {0};
	struct error err = {0};

	if (!kept_seeds_read(examination->package_dir, test, &seeds, &err)) {
		examination_fail(examination, OUTCOME_ERROR, err.message);
		strlist_free(&seeds);
		return;
	}
	size_t kept = seeds.count, tried = 0;
	recorded_seeds_read(examination->package_dir, test, examination->run, &seeds);
	while (tried < seeds.count && !fails_again(examination, seeds.items[tried], tried < kept))
		tried++;
	if (tried == seeds.count)
		survey(examination, &(struct words){0}, 0);
	strlist_free(&seeds);
}

void examine_party(struct examination *examination)
{
	const struct words *members = &examination->crew.main->party_sites;
	struct rules *rules = &examination->options.rules;

	strlist_addf(&examination->notes, "this is for the %zu parallel tests together",
	             members->count);
	if (members->count > MOST_MEMBERS) {
		examination_fail(examination, OUTCOME_ERROR,
		                 xasprintf("there are more than %d", MOST_MEMBERS));
		return;
	}
	memcpy(rules->sites, members->items, members->count * sizeof(*rules->sites));
	rules->site_count = rules->member_count = (uint32_t)members->count;
	survey(examination, &(struct words){0}, 0);
}

void examination_free(struct examination *examination)
{
	crew_free(&examination->crew);
	replay_free(&examination->replay);
	free(examination->message);
	free(examination->reason);
	free(examination->log);
	strlist_free(&examination->notes);
}
