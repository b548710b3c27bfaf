#include "cli/outputs.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/text.h"
#include "results/baseline.h"
#include "results/saved.h"

#include <stdlib.h>
#include <string.h>

static const struct format {
	const char *option;
	size_t field;
	report_printer *print;
} formats[] = {
	{"--json", offsetof(struct invocation, json), results_print},
	{"--junit", offsetof(struct invocation, junit), junit_print},
	{"--trx", offsetof(struct invocation, trx), trx_print},
	{"--markdown", offsetof(struct invocation, markdown), markdown_print},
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

/* A run that replaced its own baseline would pass its regressions the second time. */
static bool check_paths(const struct invocation *invocation, struct error *err)
{
	const struct strlist *operands = &invocation->settings.patterns;

	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		const char *path = path_of(invocation, i);

		if (is_same_file(path, invocation->baseline))
			return error_set(err, "%s would replace the baseline, %s",
			                 formats[i].option, path);
		for (size_t j = 0; j < operands->count; j++)
			if (is_same_file(path, operands->items[j]))
				return error_set(err, "%s would replace %s, which is an input",
				                 formats[i].option, path);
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
	if (!text_equal(getenv("GITHUB_ACTIONS"), "true") || stop_github_commands(outputs, err))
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
	resume_github_commands(outputs);
	if (on_github)
		github_print(console->out, &outputs->report);
	return status;
}

void outputs_close(struct outputs *outputs)
{
	resume_github_commands(outputs);
	if (outputs->baseline)
		model_free(outputs->baseline);
}
