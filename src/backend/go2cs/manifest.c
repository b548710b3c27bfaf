/* The files that go2cs keeps in a package's folder: its manifest and its disclosures. */
#include "backend/go2cs/go2cs.h"
#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "events/go2cs_events.h"

#include <stdlib.h>
#include <string.h>

#define SCHEMA_VERSION 1

cJSON *go2cs_manifest_read(const struct package *package)
{
	char *path = path_join(package->converted_dir, GO2CS_MANIFEST);
	cJSON *manifest = json_read_file(path, NULL);

	free(path);
	if (json_int(manifest, "schemaVersion") == SCHEMA_VERSION)
		return manifest;
	cJSON_Delete(manifest);
	return NULL;
}

static bool is_blank(const char *text)
{
	return !text[strspn(text, " \t\r\n")];
}

static bool check_disclosures(const cJSON *file, struct error *err)
{
	static const char *const fields[] = {"name", "class", "signature", "reason"};
	const cJSON *entries = json_member(file, "disclosures"), *entry;
	int number = 0;

	if (json_int(file, "schemaVersion") != SCHEMA_VERSION || !cJSON_IsArray(entries))
		return error_set(err,
		                 "expected \"schemaVersion\": 1 and a list of \"disclosures\"");
	cJSON_ArrayForEach (entry, entries) {
		number++;
		for (size_t i = 0; i < COUNT_OF(fields); i++)
			if (is_blank(json_text(entry, fields[i])))
				return error_set(err, "disclosure %d has no \"%s\"", number,
				                 fields[i]);
		for (const cJSON *earlier = entries->child; earlier != entry;
		     earlier = earlier->next)
			if (text_equal(json_string(earlier, "name"), json_string(entry, "name")))
				return error_set(err, "%s is disclosed twice",
				                 json_text(entry, "name"));
	}
	return true;
}

static int line_naming(const char *text, const char *name)
{
	char *quoted = xasprintf("\"%s\"", name);
	const char *place = strstr(text, quoted);
	int line = 1;

	for (; place && text < place; text++)
		line += *text == '\n';
	free(quoted);
	return line;
}

static void add_disclosure(struct package *package, const cJSON *entry, const char *path,
                           const char *text)
{
	struct waiver *waiver = ARRAY_PUSH(package->waivers, package->waiver_count);
	struct strlist lines = {0};

	waiver->test = xstrdup(text_trim(json_member(entry, "name")->valuestring));
	waiver->class_name = xstrdup(json_string(entry, "class"));
	strlist_split(&lines, json_text(entry, "signature"), "\r\n");
	for (size_t i = 0; i < lines.count; i++)
		if (!is_blank(lines.items[i])) /* which nearly every message would match */
			strlist_add(&waiver->signatures, lines.items[i]);
	strlist_free(&lines);
	waiver->reason = xstrdup(json_string(entry, "reason"));
	waiver->file = xstrdup(path);
	waiver->line = line_naming(text, waiver->test);
}

/* They follow the waivers of heddle's own files, so one of those for the same test wins. */
void go2cs_read_disclosures(struct package *package)
{
	char *path = path_join(package->converted_dir, GO2CS_DISCLOSURES);
	struct buffer text = {0};
	struct error err = {0};

	if (file_exists(path) && file_read(path, &text, &err)) {
		cJSON *file = json_parse_object(text.data, text.length, &err);
		const cJSON *entries = json_member(file, "disclosures"), *entry;

		if (file && check_disclosures(file, &err)) {
			cJSON_ArrayForEach (entry, entries)
				add_disclosure(package, entry, path, buffer_text(&text));
		} else {
			error_wrap(&err, "%s", path);
		}
		cJSON_Delete(file);
	}
	if (err.message)
		package_complain(package, SIDE_CS, CATEGORY_WAIVER, "%s", err.message);
	error_clear(&err);
	buffer_free(&text);
	free(path);
}

void go2cs_explain_missing_tests(struct package *package)
{
	cJSON *manifest = go2cs_manifest_read(package);
	const cJSON *entries = json_member(manifest, "tests"), *entry;
	const cJSON *test_main = json_member(manifest, "testMain");

	if (text_equal(json_string(test_main, "status"), "unsupported"))
		package_complain(package, SIDE_CS, CATEGORY_UNSUPPORTED_API, "TestMain: %s",
		                 json_text(test_main, "reason"));
	cJSON_ArrayForEach (entry, entries) {
		const char *name = json_text(entry, "name");
		struct test *test = test_find(package, name, strlen(name));

		if (test && test->kind == KIND_TEST &&
		    test->results[SIDE_CS].verdict == VERDICT_NOT_RUN &&
		    text_equal(json_string(entry, "status"), "unsupported")) {
			test_set_verdict(test, SIDE_CS, VERDICT_UNSUPPORTED);
			test_set_reason(test, SIDE_CS, json_text(entry, "reason"));
		}
	}
	go2cs_exclude_examples(package);
	cJSON_Delete(manifest);
}
