/* A back end gives a package its C# side. Nothing outside one knows which is in use. */
#ifndef HEDDLE_RUN_BACKEND_H
#define HEDDLE_RUN_BACKEND_H

#include "base/error.h"
#include "base/strlist.h"

struct package;
struct package_run;
struct run;
struct session;
struct side_run;

enum {
	HOST_EVENTS_FD = 3,
	SANDBOX_REPORT_FD = 4
};

struct backend {
	const char *name;
	/* Whether the plan must hold the units to convert, and both sides be built as pure Go. */
	bool plans_units;
	/* Its host sends events to descriptor 1, and not to HOST_EVENTS_FD. */
	bool events_on_output;

	/* These make and free session->backend_state. */
	void (*open)(struct session *session);
	void (*close)(struct session *session);
	/* Why C# cannot be built or run here, with the remedy, or NULL. */
	const char *(*missing)(struct session *session);

	/* Optional: adds the packages to take when the user names none. */
	void (*default_patterns)(const struct session *session, struct strlist *patterns);
	/* Optional: false, with the remedy, when it cannot work with the settings or the plan. */
	bool (*accepts)(struct session *session, struct error *err);
	/* Optional: amends a package after discovery, such as its converted_dir and waivers. */
	void (*discovered)(struct session *session, struct package *package);
	/* Adds the files and folders that only the package's C# verdicts depend on. */
	void (*inputs)(struct session *session, const struct package *package,
	               struct strlist *files, struct strlist *folders);

	/*
	 * Adds the jobs that take the C# side of each of run->packages as far as run->goal, and
	 * sets that side's `built`. By then, the side has its program or has given up.
	 */
	void (*prepare)(struct run *run);
	/* Optional: ends work that is not one of run->children. */
	void (*cancel)(struct run *run);
	/* Optional: amends a package's verdicts after its sides end and before it is judged. */
	void (*conclude)(struct package_run *owner);
	/* Frees run->backend_state, if prepare made it. */
	void (*release)(struct run *run);

	/* Optional: the host's flags, when they are not those of a Go test binary. */
	void (*flags)(const struct side_run *side, struct strlist *argv);
	/* The lines of the host's events, and those of all else that it prints. */
	void (*event_line)(struct side_run *side, const char *text, size_t length);
	void (*output_line)(struct side_run *side, const char *text, size_t length);
};

extern const struct backend builtin_backend, go2cs_backend;

#endif
