#include "process/go_env.h"

#include "base/json.h"
#include "base/text.h"
#include "process/toolchain.h"

#include <stdlib.h>
#include <string.h>

/* Asked by name, go answers at once. For the whole list it would try the C compiler. */
#define VARIABLES                                                                                  \
	"CC CGO_ENABLED CXX GO111MODULE GO386 GOAMD64 GOARCH GOARM GOARM64 GODEBUG GOENV "         \
	"GOEXPERIMENT GOFIPS140 GOFLAGS GOHOSTARCH GOHOSTOS GOMOD GOMODCACHE GOOS GOPATH GOROOT "  \
	"GOTOOLDIR GOVERSION GOWORK"

struct asking {
	go_env_answered *done;
	void *context;
};

static void answered(void *context, const struct child_exit *exit, const struct buffer *reply,
                     const char *complaint)
{
	struct asking *asking = context;
	cJSON *values = child_succeeded(exit)
	                        ? json_parse_object(buffer_text(reply), reply->length, NULL)
	                        : NULL;

	(void)complaint; /* the next call of go has the same one */
	asking->done(asking->context, values);
	cJSON_Delete(values);
	free(asking);
}

void go_env_ask(struct children *children, const char *go, go_env_answered *done, void *context)
{
	struct asking *asking = xmalloc(sizeof(*asking));
	struct strlist argv = {0};

	*asking = (struct asking){done, context};
	strlist_add_all(&argv, go, "env", "-json", NULL);
	strlist_split(&argv, VARIABLES, " ");
	child_ask(children, &(struct child_spec){.argv = argv.items, .context = asking}, answered);
	strlist_free(&argv);
}

static void keep_flags(void *text, const cJSON *values)
{
	replace_string(text, json_text(values, "GOFLAGS"));
}

char *go_flags_text(void)
{
	char *go = go_find(NULL), *text = xstrdup("");
	uv_loop_t loop;
	struct children children = {.loop = &loop};

	if (go && uv_loop_init(&loop) == 0) {
		go_env_ask(&children, go, keep_flags, &text);
		uv_run(&loop, UV_RUN_DEFAULT);
		uv_loop_close(&loop);
	}
	free(go);
	return text;
}

void go_flags(struct strlist *flags)
{
	char *text = go_flags_text();

	go_split_words(flags, text);
	free(text);
}

char *go_foreign_launcher(const cJSON *values, const char *goos, const char *goarch)
{
	goos = goos ? goos : json_text(values, "GOOS");
	goarch = goarch ? goarch : json_text(values, "GOARCH");
	if (text_equal(goos, json_text(values, "GOHOSTOS")) &&
	    text_equal(goarch, json_text(values, "GOHOSTARCH")))
		return NULL;
	char *name = xasprintf("go_%s_%s_exec", goos, goarch), *path = program_on_path(name);

	free(name);
	return path;
}

void go_split_words(struct strlist *words, const char *text)
{
	static const char space[] = " \t\r\n";

	while (*(text += strspn(text, space))) {
		const char *quote = *text == '"' ? "\"" : *text == '\'' ? "'" : NULL;

		text += quote != NULL;
		size_t length = strcspn(text, quote ? quote : space);

		strlist_add_owned(words, xstrndup(text, length));
		text += length + (text[length] != '\0');
	}
}
