/* A back end gives a package its C# side. Nothing outside one knows which is in use. */
#ifndef HEDDLE_BACKEND_BACKEND_H
#define HEDDLE_BACKEND_BACKEND_H

#include "backend/order.h"
#include "model/selection.h"

#define HOST_EVENTS_FD 3

/* Which tests a program is to run, and how, beside what the settings say. */
struct test_call {
	const struct selection *selection;
	const char *shuffle_seed; /* or NULL */
	bool attached;            /* to our terminal */
};

/* A back end's own state begins with this. It has one request at a time. */
struct backend {
	const struct backend_ops *ops;
	const struct workshop *shop;
};

struct backend_ops {
	/* Whether heddle-go converts, so that the plan must hold the units. */
	bool plans_units;
	/* Its host sends events to descriptor 1, and not to HOST_EVENTS_FD. */
	bool events_on_output;

	/* It may replace *output_root, which the workshop will then have. */
	struct backend *(*open)(const struct workshop *shop, char **output_root);
	void (*close)(struct backend *backend);
	/* Why C# cannot be built or run here, with the remedy, or NULL. */
	const char *(*missing)(struct backend *backend);

	/* Optional: adds the packages to take when the user names none. */
	void (*default_patterns)(struct backend *backend, struct strlist *patterns);
	/* Optional: false, with the remedy, when it cannot work with the settings or the plan. */
	bool (*accepts)(struct backend *backend, struct error *err);
	/* Optional: amends a package that has just been found, such as its converted_dir. */
	void (*locate)(struct backend *backend, struct package *package);
	/* Adds its own waivers to the user's. */
	void (*add_waivers)(struct package *package);
	/* Adds the files and folders that only the package's C# verdicts depend on. */
	void (*inputs)(struct backend *backend, const struct package *package,
	               struct strlist *files, struct strlist *folders);

	/* Optional: changes a selection, and what is expected of it, to what its host can run. */
	void (*adapt)(struct selection *selection, struct tracker *tracker);
	/* Adds the jobs that take each order as far as the goal. The orders last until `release`.
	 */
	void (*prepare)(struct backend *backend, const struct orders *orders);
	/* Optional: amends a package's verdicts after its sides end and before it is judged. */
	void (*conclude)(struct order *order, bool go_ran_too);
	void (*release)(struct backend *backend);

	/* Optional: the host's flags, when they are not those of a Go test binary. */
	void (*flags)(struct backend *backend, const struct test_call *call, struct strlist *argv);
	/* A line of the host's events. */
	void (*event_line)(struct order *order, struct tracker *tracker, const char *text,
	                   size_t length);
};

extern const struct backend_ops builtin_backend, go2cs_backend;
extern const struct log_ops go2cs_log_ops;

/* Those of a package that only saved results or a saved stream name. */
const struct log_ops *backend_log_ops(bool foreign);
/* The one that the settings ask for. */
const struct backend_ops *backend_choose(const struct settings *settings);
/* Reads the user's waivers for the package and the back end's. A wrong file is a diagnostic. */
void backend_read_waivers(const struct backend *backend, struct package *package);
/* Adds those of one folder, if it has any. */
void package_read_waivers_in(struct package *package, const char *folder);

#endif
