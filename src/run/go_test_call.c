#include "run/go_test_call.h"

#include "base/files.h"
#include "base/json.h"
#include "base/lines.h"
#include "base/map.h"
#include "base/text.h"

#include <stdlib.h>

#define FOLDER_VARIABLE "HEDDLE_BINARIES"
#define MARK "heddle-binary "
/* go runs this in place of each test, and removes the binary afterwards. */
#define TAKE_BINARY                                                                                \
	"-exec=/bin/sh -c 'to=$" FOLDER_VARIABLE "/$$; "                                           \
	"list=$GOCOVERDIR/" GO_COVERED_PACKAGES "; "                                               \
	"[ ! -f \"$list\" ] || /bin/cp \"$list\" \"$to." GO_COVERED_PACKAGES "\"; "                \
	"{ /bin/ln -f \"$0\" \"$to\" 2>/dev/null || /bin/cp \"$0\" \"$to\"; } && echo " MARK "$$'"
/*
 * The go command and the linker keep nearly all that they allocate, so collecting often only costs
 * time. The compiler and vet, whose garbage can be large, go back to Go's default.
 */
#define RARE_COLLECTIONS "400"
#define RESTORE_COLLECTIONS                                                                        \
	"-toolexec=/bin/sh -c 'case $0 in */link) ;; *) unset GOGC;; esac; exec \"$0\" \"$@\"'"

struct call {
	struct go_test_call_spec spec;
	char *folder;
	struct line_splitter lines;
	struct map build_output; /* buffers, by go's name for what was built */
	struct map settled;      /* the packages that have been handed over */
};

static struct buffer *output_of(struct call *call, const char *built)
{
	struct buffer *output = map_get(&call->build_output, built);

	if (!output)
		map_put(&call->build_output, built, output = xcalloc(1, sizeof(*output)));
	return output;
}

/* Warnings, and what -x or -gcflags=-m print, belong to the first binary that follows them. */
static void hand_over(struct call *call, const char *package, const char *binary)
{
	struct buffer *remarks = output_of(call, "");

	map_put(&call->settled, package, call);
	call->spec.built(call->spec.context, package, binary, buffer_text(remarks));
	buffer_free(remarks);
}

static void read_package_event(struct call *call, const char *package, const cJSON *event)
{
	const char *action = json_text(event, "Action"), *output = json_text(event, "Output");
	const char *name = text_after(output, MARK), *culprit = json_string(event, "FailedBuild");

	if (name) {
		char *binary = path_join(call->folder, name);

		hand_over(call, package, text_trim(binary));
		free(binary);
	} else if (culprit && output_of(call, culprit)->length > 0) {
		map_put(&call->settled, package, call);
		buffer_free(output_of(call, ""));
		call->spec.failed(call->spec.context, package, output_of(call, culprit)->data);
	} else if (text_equal(action, "pass") || text_equal(action, "skip")) {
		hand_over(call, package, NULL);
	}
}

static void read_line(void *context, const char *text, size_t length)
{
	struct call *call = context;
	cJSON *event = json_parse_object(text, length, NULL);
	const char *package = json_string(event, "Package"),
		   *built = json_string(event, "ImportPath");

	if (built) {
		if (*built) /* what go says of the whole build has no name */
			buffer_puts(output_of(call, built), json_text(event, "Output"));
		buffer_puts(output_of(call, ""), json_text(event, "Output"));
	} else if (package && !map_get(&call->settled, package)) {
		read_package_event(call, package, event);
	}
	cJSON_Delete(event);
}

static void read_events(void *context, const char *bytes, size_t length)
{
	lines_feed(&((struct call *)context)->lines, bytes, length);
}

static void read_complaint(void *context, const char *bytes, size_t length)
{
	struct call *call = context;

	buffer_append(output_of(call, ""), bytes, length);
}

static void free_output(void *output)
{
	buffer_free(output);
	free(output);
}

static void ended(void *context, const struct child_exit *exit)
{
	struct call *call = context;

	lines_finish(&call->lines);
	(void)exit; /* it is also bad when one package does not build */
	call->spec.ended(call->spec.context);
	map_free(&call->build_output, free_output);
	map_free(&call->settled, NULL);
	free(call->folder);
	free(call);
}

static bool has_toolexec(const struct strlist *flags)
{
	for (size_t i = 0; i < flags->count; i++)
		if (text_starts_with(flags->items[i], "-toolexec="))
			return true;
	return false;
}

void go_test_call(struct children *children, const struct go_test_call_spec *spec)
{
	struct call *call = xmalloc(sizeof(*call));
	struct strlist argv = {0}, environment = {0};

	*call = (struct call){.spec = *spec,
	                      .folder = xstrdup(spec->folder),
	                      .lines = {.line = read_line, .context = call}};
	strlist_add_all(&argv, spec->go, "test", "-json", "-count=1", TAKE_BINARY, NULL);
	strlist_extend(&environment, spec->environment);
	if (!getenv("GOGC") && !has_toolexec(spec->flags)) {
		environment_set(&environment, "GOGC", RARE_COLLECTIONS);
		strlist_add(&argv, RESTORE_COLLECTIONS);
	}
	strlist_extend(&argv, spec->flags);
	strlist_extend(&argv, spec->packages);
	environment_set(&environment, FOLDER_VARIABLE, spec->folder);
	child_spawn(children,
	            &(struct child_spec){.argv = argv.items,
	                                 .environment = environment.items,
	                                 .readers = {[1] = read_events, [2] = read_complaint},
	                                 .done = ended,
	                                 .context = call});
	strlist_free(&environment);
	strlist_free(&argv);
}
