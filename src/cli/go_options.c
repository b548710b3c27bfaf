#include "cli/go_options.h"

#include "base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HELP_WIDTH 96

static const struct go_option options[] = {
	{"a", NULL, GO_OPTION_BUILD},
	{"asan", NULL, GO_OPTION_BUILD},
	{"asmflags", "FLAGS", GO_OPTION_BUILD},
	{"buildmode", "MODE", GO_OPTION_BUILD},
	{"buildvcs", NULL, GO_OPTION_BUILD},
	{"compiler", "NAME", GO_OPTION_BUILD},
	{"cover", NULL, GO_OPTION_BUILD},
	{"covermode", "MODE", GO_OPTION_BUILD},
	{"coverpkg", "PATTERNS", GO_OPTION_BUILD},
	{"gccgoflags", "FLAGS", GO_OPTION_BUILD},
	{"gcflags", "FLAGS", GO_OPTION_BUILD},
	{"installsuffix", "SUFFIX", GO_OPTION_BUILD},
	{"ldflags", "FLAGS", GO_OPTION_BUILD},
	{"linkshared", NULL, GO_OPTION_BUILD},
	{"mod", "MODE", GO_OPTION_BUILD},
	{"modcacherw", NULL, GO_OPTION_BUILD},
	{"modfile", "FILE", GO_OPTION_BUILD},
	{"msan", NULL, GO_OPTION_BUILD},
	{"o", "FILE", GO_OPTION_BUILD},
	{"overlay", "FILE", GO_OPTION_BUILD},
	{"pgo", "FILE", GO_OPTION_BUILD},
	{"pkgdir", "DIR", GO_OPTION_BUILD},
	{"toolexec", "COMMAND", GO_OPTION_BUILD},
	{"trimpath", NULL, GO_OPTION_BUILD},
	{"vet", "LIST", GO_OPTION_BUILD},
	{"work", NULL, GO_OPTION_BUILD},
	{"x", NULL, GO_OPTION_BUILD},
	{"benchmem", NULL, GO_OPTION_TEST},
	{"benchtime", "T", GO_OPTION_TEST},
	{"cpu", "LIST", GO_OPTION_TEST},
	{"fullpath", NULL, GO_OPTION_TEST},
	{"fuzzminimizetime", "T", GO_OPTION_TEST},
	{"fuzztime", "T", GO_OPTION_TEST},
	{"artifacts", NULL, GO_OPTION_GO_TEST},
	{"blockprofilerate", "N", GO_OPTION_GO_TEST},
	{"memprofilerate", "N", GO_OPTION_GO_TEST},
	{"mutexprofilefraction", "N", GO_OPTION_GO_TEST},
	{"blockprofile", "FILE", GO_OPTION_PROFILE},
	{"cpuprofile", "FILE", GO_OPTION_PROFILE},
	{"memprofile", "FILE", GO_OPTION_PROFILE},
	{"mutexprofile", "FILE", GO_OPTION_PROFILE},
	{"trace", "FILE", GO_OPTION_PROFILE},
	{"c", NULL, GO_OPTION_INSTEAD},
	{"list", "RE", GO_OPTION_INSTEAD},
	{"n", NULL, GO_OPTION_INSTEAD},
};

const struct go_option *go_option_find(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(options); i++)
		if (text_equal(options[i].name, name))
			return &options[i];
	return NULL;
}

enum option_group go_option_group(const struct go_option *option)
{
	return option->use == GO_OPTION_BUILD ? OPTIONS_BUILD : OPTIONS_TEST;
}

void go_option_store(const struct go_option *option, const char *value,
                     struct invocation *invocation)
{
	struct settings *settings = &invocation->settings;
	bool is_on = *value && (option->value_name || !text_equal(value, "false"));

	switch (option->use) {
	case GO_OPTION_BUILD:
		strlist_addf(&settings->build_flags, "-%s=%s", option->name, value);
		break;
	case GO_OPTION_PROFILE:
		strlist_addf(&settings->build_flags, "-%s=%s", option->name, value);
		settings->needs_one_package = is_on ? option->name : settings->needs_one_package;
		/* fall through */
	case GO_OPTION_GO_TEST:
		settings->needs_go_alone = is_on ? option->name : settings->needs_go_alone;
		settings->writes_output |= is_on;
		/* fall through */
	case GO_OPTION_TEST:
		strlist_addf(&settings->test_flags, "-test.%s=%s", option->name, value);
		break;
	case GO_OPTION_INSTEAD:
		if (is_on)
			strlist_addf(&invocation->go_instead, "-%s=%s", option->name, value);
		break;
	}
}

void go_options_print(FILE *out, unsigned groups)
{
	int column = HELP_WIDTH;

	if (groups & OPTIONS_BUILD)
		fputs("\nas in go help build and go help testflag:", out);
	for (const struct go_option *option = options; option < options + COUNT_OF(options);
	     option++) {
		if (!(go_option_group(option) & groups))
			continue;
		char *usage = xasprintf("  -%s%s%s", option->name, option->value_name ? " " : "",
		                        option->value_name ? option->value_name : "");

		if (column + (int)strlen(usage) > HELP_WIDTH) {
			fputc('\n', out);
			column = 0;
		}
		column += fprintf(out, "%s", usage);
		free(usage);
	}
	if (groups & OPTIONS_BUILD)
		fputc('\n', out);
}

int go_options_hand_over(const struct invocation *invocation)
{
	const struct settings *settings = &invocation->settings;
	struct strlist argv = {0};

	if (invocation->json || invocation->needs_batch)
		return cli_fail("%.*s runs no test, so there is nothing to report",
		                (int)strcspn(invocation->go_instead.items[0], "="),
		                invocation->go_instead.items[0]);
	if (settings->goos)
		setenv("GOOS", settings->goos, 1);
	if (settings->goarch)
		setenv("GOARCH", settings->goarch, 1);
	strlist_add_all(&argv, "go", "test", NULL);
	strlist_addf(&argv, "-tags=%s", settings->tags ? settings->tags : "");
	settings_build_flags(settings, &argv);
	if (settings->fuzz) /* with -c, a binary that can fuzz */
		strlist_addf(&argv, "-fuzz=%s", settings->fuzz);
	strlist_extend(&argv, &invocation->go_instead);
	strlist_extend(&argv, &settings->patterns);
	if (settings->patterns.count == 0)
		strlist_add(&argv, "./...");
	for (int fd = 0; fd <= STDERR_FILENO; fd++)
		fcntl(fd, F_SETFD, 0);
	execvp("go", argv.items);
	strlist_free(&argv);
	return cli_fail("cannot run the go command: %m");
}
