#include "weave/novelty.h"

#include "base/memory.h"

static bool follow(struct novelty *novelty, uint32_t place, uint32_t operation)
{
	uint32_t *latest = &novelty->latest.items[place];
	uint64_t hash = scramble((uint64_t)*latest << 32 | operation);
	uint64_t *word = &novelty->seen[hash / 64 % COUNT_OF(novelty->seen)];
	uint64_t bit = (uint64_t)1 << hash % 64;
	bool is_new = !(*word & bit);

	*word |= bit;
	*latest = operation;
	return is_new;
}

bool novelty_add(struct novelty *novelty, const struct execution *execution,
                 const struct cells *cells)
{
	const struct span *spans = cells->spans;
	bool is_new = false;

	words_fill(&novelty->latest, (size_t)execution->goroutine_count + cells->count, 0);
	for (size_t i = 0; i < execution->record_count; i++) {
		const struct record *record = execution->records[i];

		if (!(record->head & RECORD_NEVER_TAKEN)) {
			is_new |= follow(novelty, record_goroutine(record), record->check);
			if (record->access_count)
				is_new |= follow(novelty, execution->goroutine_count + spans->first,
				                 ~record->check);
		}
		spans += record->access_count;
	}
	return is_new;
}

uint32_t novelty_find_fickle_site(struct novelty *novelty, const struct execution *execution,
                                  const struct rules *known)
{
	for (uint32_t i = 0; i < execution->site_count; i++) {
		uint32_t site = execution->sites[i];
		size_t at = 0;

		while (at < novelty->sites.count && (novelty->sites.items[at] ^ site) > 1)
			at++;
		if (at == novelty->sites.count)
			words_add(&novelty->sites, site);
		else if (novelty->sites.items[at] != site && rules_can_learn(known, site & ~1U))
			return site & ~1U;
	}
	return 0;
}

void novelty_free(struct novelty *novelty)
{
	words_free(&novelty->latest);
	words_free(&novelty->sites);
}
