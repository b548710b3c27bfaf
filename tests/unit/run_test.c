#include "backend/builtin/roslyn.h"
#include "base/files.h"
#include "cache/digests.h"
#include "model/model.h"
#include "model/selection.h"
#include "process/jobs.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

static char *folder;
static struct buffer journal;

static void note_start(struct job *job)
{
	buffer_puts(&journal, job->data);
}

static void note_drained(void *context)
{
	buffer_puts(&journal, context);
}

TEST(a_job_waits_for_its_needs_and_for_a_slot)
{
	struct job_graph graph = {.free_slots = 1, .drained = note_drained, .context = "."};
	struct job *a = job_new(&graph, JOB_BUILD, note_start, "a");
	struct job *b = job_new(&graph, JOB_BUILD, note_start, "b");
	struct job *test = job_new(&graph, JOB_TEST, note_start, "t");

	job_needs(test, a);
	job_graph_advance(&graph);
	assert_string_equal(journal.data, "a");
	job_finish(a);
	job_finish(test);
	assert_string_equal(journal.data, "atb");
	job_finish(b);
	assert_string_equal(journal.data, "atb.");
	job_graph_free(&graph);
	buffer_free(&journal);
}

TEST(names_become_an_exact_pattern)
{
	struct model *model = model_new();
	struct package *package = model_get(model, "p");
	struct test *parent = test_get(package, "TestA", 5), *many[9000];
	struct test *some[] = {test_get(package, "TestA/f(x)|y", 12),
	                       test_get(package, "BenchmarkB", 10)};
	char *tests = selection_pattern(some, 2, false),
	     *benchmarks = selection_pattern(some, 2, true);

	assert_string_equal(tests, "^TestA$/^f\\(x\\)\\|y$");
	assert_string_equal(benchmarks, "^BenchmarkB$");
	free(benchmarks);
	free(tests);
	for (size_t i = 0; i < COUNT_OF(many); i++) {
		char name[32];

		many[i] = test_get_under(package, parent, name,
		                         snprintf(name, sizeof(name), "TestA/case_%zu", i));
	}
	tests = selection_pattern(many, COUNT_OF(many), false);
	assert_string_equal(tests, "^TestA$");
	free(tests);
	model_free(model);
}

TEST(a_pattern_is_cut_as_go_cuts_it)
{
	struct filter *filter = filter_new("^Test(A|B)$/x|[/|]C");

	assert_true(filter_admits(filter, "TestB"));
	assert_false(filter_admits(filter, "TestC"));
	assert_false(filter_covers(filter, "TestB"));
	assert_false(filter_is_met_by(filter, "TestB"));
	assert_true(filter_is_met_by(filter, "TestB/x"));
	filter_free(filter);
}

TEST(every_rewrite_of_a_file_is_seen_however_fast)
{
	char *path = path_join(folder, "input");
	struct digests *digests = digests_open("test");

	for (int i = 0; i < 2000; i++) {
		FILE *file = fopen(path, "w");
		char byte = (char)('a' + i % 2);

		assert_non_null(file);
		fputc(byte, file);
		fclose(file);
		assert_string_equal(digest_now(digests, path), digest_bytes(&byte, 1).hex);
	}
	digest_sighted(digests, path);
	assert_true(digest_holds(digests, path));
	file_write(path, "c", 1, NULL);
	assert_false(digest_holds(digests, path));
	digests_close(digests);
	free(path);
}

static void note_compiled(void *context, bool succeeded, const char *output)
{
	buffer_printf(context, "%s %s", succeeded ? "compiled" : "failed", output);
}

TEST(the_server_and_csc_report_the_same_error)
{
	struct dotnet dotnet;
	struct children children = {.loop = uv_default_loop()};
	struct strlist arguments = {0};
	char *source = path_join(folder, "größe 🙂.cs"), *work = path_join(folder, "work");

	assert_true(dotnet_find(&dotnet, NULL));
	struct roslyn roslyn = {.dotnet = &dotnet};
	folder_make(work, NULL);
	file_write(source, "class C { Größe x; }", strlen("class C { Größe x; }"), NULL);
	strlist_add_all(&arguments, "-nologo", "-utf8output", "-target:library", NULL);
	strlist_addf(&arguments, "\"%s\"", source);
	for (int without_server = 0; without_server < 2; without_server++) {
		struct buffer result = {0};

		roslyn.server_unusable = without_server;
		roslyn_compile(&roslyn, &children, &arguments, work, note_compiled, &result);
		uv_run(children.loop, UV_RUN_DEFAULT);
		assert_int_equal(roslyn.server_unusable, without_server);
		assert_non_null(strstr(result.data, "größe 🙂.cs(1,11): error CS0246"));
		assert_memory_equal(result.data, "failed", 6);
		buffer_free(&result);
	}
	roslyn_free(&roslyn);
	dotnet_free(&dotnet);
	strlist_free(&arguments);
	uv_loop_close(children.loop);
	free(work);
	free(source);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_job_waits_for_its_needs_and_for_a_slot),
		cmocka_unit_test(names_become_an_exact_pattern),
		cmocka_unit_test(a_pattern_is_cut_as_go_cuts_it),
		cmocka_unit_test(every_rewrite_of_a_file_is_seen_however_fast),
		cmocka_unit_test(the_server_and_csc_report_the_same_error),
	};

	uv_disable_stdio_inheritance();
	folder = folder_make_private("/tmp", "heddle-test.", NULL);
	setenv("XDG_CACHE_HOME", folder, 1);
	int failures = cmocka_run_group_tests(tests, NULL, NULL);
	tree_remove(folder);
	free(folder);
	return failures;
}
