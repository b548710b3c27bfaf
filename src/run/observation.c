#include "run/observation.h"

#include "base/files.h"
#include "base/text.h"
#include "run/reads.h"

#include <stdlib.h>
#include <string.h>

#define KEPT_OUTPUT_LIMIT ((size_t)16 << 20)

/* go test caches a run only if each of its flags is one of these. */
static bool is_cacheable(const char *flag)
{
	static const char *const names[] = {"benchtime", "cpu",          "failfast", "fullpath",
	                                    "outputdir", "paniconexit0", "parallel", "run",
	                                    "short",     "skip",         "timeout",  "v"};
	const char *name = text_after(flag, "-test.");

	for (size_t i = 0; name && i < COUNT_OF(names); i++)
		if (text_starts_with(name, names[i]) && strchr("=", name[strlen(names[i])]))
			return true;
	return false;
}

static size_t find_binary(const struct side_run *side, const struct strlist *argv)
{
	size_t place = 0;

	while (!text_equal(argv->items[place], side->order.program.argv.items[0]))
		place++;
	return place;
}

static bool make_key(const struct side_run *side, const struct strlist *argv, struct digest *key)
{
	const struct workshop *shop = side->run->shop;
	size_t binary = find_binary(side, argv);
	bool cacheable = true;
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add(&hasher, digest_now(shop->digests, argv->items[binary]));
	hasher_add(&hasher, side->order.package->dir);
	hasher_add(&hasher, settings_run_in_place(shop->settings) ? "in place" : "isolated");
	for (size_t i = binary + 1; i < argv->count; i++) {
		hasher_add(&hasher, argv->items[i]);
		cacheable &= is_cacheable(argv->items[i]);
	}
	*key = hasher_finish(&hasher);
	return cacheable;
}

static struct pass pass_of(const struct observation *observation)
{
	const struct order *order = &observation->side->order;

	return (struct pass){observation->key, order->package->dir,
	                     *order->planned->module_dir ? order->planned->module_dir
	                                                 : order->package->dir,
	                     &observation->environment};
}

/* Before the package's own arguments, the first of which may end the flags. */
static void ask_for_log(struct observation *observation, struct strlist *argv)
{
	char *folder = store_stage(observation->side->run->shop->store, NULL);
	size_t place = find_binary(observation->side, argv) + 1;

	if (!folder)
		return;
	observation->log_path = path_join(folder, "testlog.txt");
	strlist_addf(argv, "-test.testlogfile=%s", observation->log_path);
	char *flag = argv->items[argv->count - 1];

	memmove(argv->items + place + 1, argv->items + place,
	        (argv->count - 1 - place) * sizeof(flag));
	argv->items[place] = flag;
	free(folder);
}

bool observation_start(struct observation *observation, struct side_run *side, struct strlist *argv,
                       const struct strlist *environment)
{
	const struct settings *settings = side->run->shop->settings;

	/* With -exec the binary may run on another machine, and weave starts it many times. */
	if (side->order.side != SIDE_GO || side->run->goal == GOAL_ATTACH || settings->exec ||
	    side->run->launcher || settings->weave)
		return false;
	*observation = (struct observation){.side = side};
	observation->may_be_kept = settings->cached && make_key(side, argv, &observation->key);
	if (observation->may_be_kept) {
		strlist_extend(&observation->environment, environment);
		struct pass pass = pass_of(observation);

		if ((side->order.package->sides[SIDE_GO].cached =
		             pass_find(&pass, &observation->log, &observation->output))) {
			observation->may_be_kept = false;
			return true;
		}
		buffer_free(&observation->log);
		buffer_free(&observation->output);
	}
	ask_for_log(observation, argv);
	return false;
}

void observation_add_output(struct observation *observation, const char *bytes, size_t length)
{
	observation->may_be_kept &= observation->output.length + length <= KEPT_OUTPUT_LIMIT;
	if (observation->may_be_kept)
		buffer_append(&observation->output, bytes, length);
}

static void name_originals(struct buffer *log, const char *mirror)
{
	char *text = text_replace(buffer_text(log), mirror, "");

	buffer_truncate(log, 0);
	buffer_puts(log, text);
	free(text);
}

void observation_finish(struct observation *observation)
{
	const struct side_run *side = observation->side;
	struct test_log log = {0};

	if (!side) {
		free(observation->mirror);
		return;
	}
	const struct package_side *state = &side->order.package->sides[SIDE_GO];
	struct pass pass = pass_of(observation);

	if (observation->log_path)
		file_read(observation->log_path, &observation->log, NULL);
	if (observation->mirror)
		name_originals(&observation->log, observation->mirror);
	bool complete =
		test_log_parse(&log, buffer_text(&observation->log), side->order.package->dir);

	reads_record(side->run->shop, &side->order, &log, complete && !state->filtered,
	             work_began(side->run->work));
	if (observation->may_be_kept && state->verdict == VERDICT_PASS && !state->fault)
		pass_keep(&pass, buffer_text(&observation->log), &observation->output,
		          work_began(side->run->work));
	test_log_free(&log);
	buffer_free(&observation->log);
	buffer_free(&observation->output);
	strlist_free(&observation->environment);
	free(observation->log_path);
	free(observation->mirror);
}
