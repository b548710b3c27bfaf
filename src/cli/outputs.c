#include "cli/outputs.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/text.h"
#include "report/coverage.h"
#include "results/baseline.h"
#include "results/saved.h"
#include "results/shard.h"
#include "run/changes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define XML_PROLOGUE "(?:<[?!][^>]*+>\\s*+)*+"
#define SHARD_BEGINNING "\\{.*?\"" SHARD_PLAN_KEY "\"\\s*:"

static const struct format {
	const char *option;
	size_t field;
	report_printer *print;
	const char *kind;
	const char *beginning; /* a pattern, by which an earlier report is known */
} formats[] = {
	{"--json", offsetof(struct invocation, json), results_print, "a results file",
         "\\{\\s*\"format\"\\s*:\\s*\\d+\\s*,\\s*\"(?:environment|problems|packages)\"|"
         "\\{\\s*\"environment\".*?\"format\"\\s*:\\s*\\d"},
	{"--junit", offsetof(struct invocation, junit), junit_print, "a JUnit report",
         XML_PROLOGUE "<testsuites?[\\s/>]"},
	{"--trx", offsetof(struct invocation, trx), trx_print, "a TRX report",
         XML_PROLOGUE "<TestRun[\\s/>]"},
	{"--markdown", offsetof(struct invocation, markdown), markdown_print,
         "heddle's Markdown report", "## \\d+ of \\d+ package"},
	{"--coverprofile", offsetof(struct invocation, coverprofile), coverprofile_print,
         "a coverage profile", "mode: "},
};

static const char *path_of(const struct invocation *invocation, size_t format)
{
	return *(const char *const *)((const char *)invocation + formats[format].field);
}

FILE *outputs_console(const struct invocation *invocation)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (report_path_is_standard_output(path_of(invocation, i)))
			return stderr;
	return stdout;
}

/* One spelling for a file that need not exist yet. The caller frees it. */
static char *resolve(const char *path)
{
	char *resolved = realpath(path, NULL), *parent = path_parent(path);

	if (!resolved && !text_equal(parent, path)) {
		char *folder = resolve(parent);

		resolved = path_join(folder, path_base(path));
		free(folder);
	}
	free(parent);
	return resolved ? resolved : xstrdup(path);
}

static bool can_be_rewritten(const char *path)
{
	return path && !report_path_is_standard_output(path) && !path_is_stream(path);
}

static bool is_same_file(const char *left, const char *right)
{
	if (!can_be_rewritten(left) || !can_be_rewritten(right))
		return false;
	char *a = resolve(left), *b = resolve(right);
	bool same = text_equal(a, b);

	free(b);
	free(a);
	return same;
}

static bool is_standard_input(const char *path)
{
	struct stat file, input;

	return stat(path, &file) == 0 && fstat(STDIN_FILENO, &input) == 0 &&
	       file.st_dev == input.st_dev && file.st_ino == input.st_ino;
}

static bool is_input(const struct invocation *invocation, const char *path)
{
	const struct strlist *operands = &invocation->settings.patterns;

	for (size_t i = 0; i < operands->count; i++)
		if (is_same_file(path, operands->items[i]) ||
		    (text_equal(operands->items[i], "-") && is_standard_input(path)))
			return true;
	return is_same_file(path, invocation->timings);
}

static bool merges_files(const struct invocation *invocation)
{
	const struct strlist *operands = &invocation->settings.patterns;

	return operands->count > 0 && file_exists(operands->items[0]) &&
	       !folder_exists(operands->items[0]);
}

/* Every program of a step in GitHub Actions adds to this one file. */
static bool is_step_summary(const struct invocation *invocation, const char *path)
{
	return path == invocation->markdown && is_same_file(path, getenv("GITHUB_STEP_SUMMARY"));
}

static bool check_replacement(const struct invocation *invocation, const struct format *format,
                              const char *path, struct error *err)
{
	/* A run that replaced its own baseline would pass its regressions the second time. */
	if (is_same_file(path, invocation->baseline))
		return error_set(err, "%s would replace the baseline, %s", format->option, path);
	if (is_input(invocation, path))
		return error_set(err, "%s would replace %s, which is an input", format->option,
		                 path);
	if (!file_exists(path) || folder_exists(path) || is_step_summary(invocation, path) ||
	    report_file_begins_with(path, "\\z"))
		return true;
	if (!report_file_begins_with(path, format->beginning))
		return error_set(
			err,
			"%s would replace %s, which is not %s; name another file, or delete it",
			format->option, path, format->kind);
	/* As `heddle report --json shard-*.json` would. */
	if (path == invocation->json && merges_files(invocation) &&
	    report_file_begins_with(path, SHARD_BEGINNING))
		return error_set(
			err,
			"%s would replace %s, which is a shard's; name another file, or delete it",
			format->option, path);
	return true;
}

static bool check_paths(const struct invocation *invocation, struct error *err)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		const char *path = path_of(invocation, i);

		if (can_be_rewritten(path) &&
		    !check_replacement(invocation, &formats[i], path, err))
			return false;
		for (size_t j = 0; j < i; j++)
			if (is_same_file(path, path_of(invocation, j)) ||
			    (report_path_is_standard_output(path) &&
			     report_path_is_standard_output(path_of(invocation, j))))
				return error_set(err, "%s and %s both name %s", formats[j].option,
				                 formats[i].option, path);
	}
	return true;
}

struct model *read_earlier_results(const char *option, const char *path, struct error *err)
{
	struct model *model = model_new();
	struct saved *saved = saved_new(model);
	bool ok = saved_read_file(saved, path, err);

	saved_finish(saved);
	if (ok)
		return model;
	error_wrap(err, "%s", option);
	model_free(model);
	return NULL;
}

/* The runner obeys commands in whatever a step prints, so they are off while tests have a say. */
static bool stop_github_commands(struct outputs *outputs, struct error *err)
{
	char noise[32];
	int failure = uv_random(NULL, NULL, noise, sizeof(noise), 0, NULL);

	if (failure)
		return error_set(err, "cannot get random bytes: %s", uv_strerror(failure));
	snprintf(outputs->github_token, sizeof(outputs->github_token), "%.32s",
	         digest_bytes(noise, sizeof(noise)).hex);
	fprintf(outputs_console(outputs->invocation), "::stop-commands::%s\n",
	        outputs->github_token);
	fflush(outputs_console(outputs->invocation));
	return true;
}

static void resume_github_commands(struct outputs *outputs)
{
	if (*outputs->github_token)
		fprintf(outputs_console(outputs->invocation), "::%s::\n", outputs->github_token);
	*outputs->github_token = '\0';
}

static bool keep_step_summary(struct outputs *outputs, struct error *err)
{
	const char *path = outputs->invocation->markdown;

	return !is_step_summary(outputs->invocation, path) || !file_exists(path) ||
	       file_read(path, &outputs->report.earlier_summary, err);
}

bool outputs_open(struct outputs *outputs, const struct invocation *invocation, struct error *err)
{
	*outputs =
		(struct outputs){.invocation = invocation,
	                         .report = {.settings = &invocation->settings, .goal = GOAL_TEST}};
	if (!check_paths(invocation, err))
		return false;
	if (invocation->baseline &&
	    !(outputs->baseline = read_earlier_results("--baseline", invocation->baseline, err)))
		return false;
	outputs->report.baseline = outputs->baseline;
	if (keep_step_summary(outputs, err) &&
	    (!text_equal(getenv("GITHUB_ACTIONS"), "true") || stop_github_commands(outputs, err)))
		return true;
	outputs_close(outputs);
	return false;
}

static bool write_format(const struct outputs *outputs, size_t format, struct error *err)
{
	return report_write(formats[format].print, &outputs->report,
	                    path_of(outputs->invocation, format), err);
}

bool outputs_checkpoint(const struct outputs *outputs, struct model *model, struct error *err)
{
	struct strlist problems = model->problems;
	bool ok = true;

	model->problems = (struct strlist){0};
	strlist_add(&model->problems, "the run had not finished when this was written");
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (can_be_rewritten(path_of(outputs->invocation, i)))
			ok &= write_format(outputs, i, err);
	strlist_free(&model->problems);
	model->problems = problems;
	return ok;
}

/* Without --apply-changes, it says that there are some. False if any was left. */
static bool settle_changes(const struct outputs *outputs, struct console *console)
{
	const struct model *model = outputs->report.model;
	struct strlist applied = {0}, refused = {0};
	bool offers = false;

	for (size_t i = 0; i < model->package_count; i++)
		if (outputs->invocation->apply_changes)
			changes_apply(model->packages[i], &applied, &refused);
		else
			offers = offers || changes_can_apply(model->packages[i]);
	if (offers)
		console_printf(console, "the Go tests changed files in their sandbox only; "
		                        "--apply-changes changes yours\n");
	for (size_t i = 0; i < applied.count; i++)
		console_printf(console, "applied %s\n", applied.items[i]);
	for (size_t i = 0; i < refused.count; i++)
		console_printf(console, "not applied: %s\n", refused.items[i]);
	bool ok = refused.count == 0;

	strlist_free(&refused);
	strlist_free(&applied);
	return ok;
}

int outputs_write(struct outputs *outputs, struct console *console)
{
	const struct model *model = outputs->report.model;
	int status = model_passes(model, outputs->baseline) ? EXIT_GOOD : EXIT_NOT_GOOD;
	bool on_github = *outputs->github_token;

	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		struct error err = {0};

		if (path_of(outputs->invocation, i) && !write_format(outputs, i, &err))
			status = cli_fail("%s", err.message);
		error_clear(&err);
	}
	console_summary(console, &outputs->report);
	if (!settle_changes(outputs, console) && status == EXIT_GOOD)
		status = EXIT_NOT_GOOD;
	resume_github_commands(outputs);
	if (on_github)
		github_print(console->out, &outputs->report);
	return status;
}

void outputs_close(struct outputs *outputs)
{
	resume_github_commands(outputs);
	buffer_free(&outputs->report.earlier_summary);
	if (outputs->baseline)
		model_free(outputs->baseline);
}
