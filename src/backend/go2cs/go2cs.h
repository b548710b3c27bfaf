/* The back end for a go2cs tree. doc/go2cs.md has the interface that it relies on. */
#ifndef HEDDLE_BACKEND_GO2CS_GO2CS_H
#define HEDDLE_BACKEND_GO2CS_GO2CS_H

#include "backend/backend.h"

#define GO2CS_MANIFEST "go2cs_test_manifest.json"
#define GO2CS_DISCLOSURES "go2cs_test_disclosures.json"
#define GO2CS_HOST_SOURCE "go2cs_test_host.cs"
#define GO2CS_PROJECT_SUFFIX ".tests.csproj"

struct go2cs_tree {
	char *root; /* NULL when `fault` says why */
	struct error fault;
	char *converter; /* on PATH, or NULL */
	char *dotnet;    /* or NULL */
	/* From the latest scan: */
	struct strlist files, folders;
	struct map projects;    /* each test project's path, by import path */
	struct map references;  /* a strlist for each project file that has been read */
	struct strlist adopted; /* folders outside the tree that hold a test project */
};

/* One package in one request. */
struct go2cs_package {
	const struct workshop *shop;
	struct work *work;
	enum goal goal;
	struct order *order;
	struct go2cs_tree *tree;
	struct job *job; /* the one under way */
	bool has_tests;
	struct go2cs_folder *
		*folders; /* its own, then those of the user's packages that it imports */
	size_t folder_count;
	unsigned conversions;
	struct digest build_key;
	bool glued_event; /* an event followed a test's text on one line */
};

/* Where go2cs writes one package. */
struct go2cs_folder {
	struct go2cs_package *owner;
	char *source, *output;
	char *library; /* the project that is referred to, or NULL for the owner's own folder */

	char *backup;          /* a folder of what the conversion under way may replace */
	struct strlist edits;  /* the identities of the hand-edited files before that conversion */
	struct strlist theirs; /* the files that are the user's, and not go2cs's to write */
	char *trial;           /* a scratch folder, where go2cs shows what it would write */

	bool had_doubts; /* some of the output may have been edited before it */
	bool visiting, tried, treated;
	unsigned converted_at, times_converted; /* the first counts the owner's conversions */
};

static inline struct package *package_of(const struct go2cs_package *state)
{
	return state->order->package;
}

/* tree.c */
void go2cs_tree_open(struct go2cs_tree *tree, const char *folder);
void go2cs_tree_scan(struct go2cs_tree *tree);
/* Takes in the test project of a folder outside the tree, if it has one. */
void go2cs_tree_adopt(struct go2cs_tree *tree, const char *folder);
void go2cs_tree_free(struct go2cs_tree *tree);
/* The packages with a test project that the go command can find from the current folder. */
void go2cs_tree_packages(const struct go2cs_tree *tree, struct strlist *paths);
/* Where the package's converted files are or would be. The caller frees it. */
char *go2cs_tree_folder(const struct go2cs_tree *tree, const char *import_path);
/* Why go2cs and the tree's standard library cannot be used with this Go, or NULL. */
char *go2cs_tree_other_go(const struct go2cs_tree *tree, const char *go_version);
/* Adds every file that may go into the package's test program. False when some are unknown. */
bool go2cs_tree_inputs(struct go2cs_tree *tree, const struct package *package,
                       struct strlist *files);
/* Adds the names of the files in the folder and in those where go2cs also writes. */
void go2cs_list_folder(const char *folder, struct strlist *names);

/* projects.c */
/* The text of a file's last element of that name, or NULL. The caller frees it. */
char *go2cs_project_property(const char *path, const char *name);
/* Adds the files that the project copies beside its program, relative to its folder. */
void go2cs_project_content(const char *project, struct strlist *names);
/* Adds the project and all that it refers to, at any depth. One may be missing, or have a $(name).
 */
void go2cs_project_closure(struct go2cs_tree *tree, const char *project, struct strlist *projects);
void go2cs_forget_references(struct go2cs_tree *tree);

/* provenance.c */
struct go2cs_provenance {
	bool known;     /* some record says what go2cs wrote in the folder, or it is empty */
	bool recorded;  /* and that record is heddle's own */
	char *outdated; /* why the folder needs converting, or NULL */
	struct strlist
		outputs; /* the files that a conversion may replace, relative to the folder */
	struct strlist edited;
};

struct go2cs_provenance go2cs_provenance_read(const struct go2cs_folder *folder);
void go2cs_provenance_free(struct go2cs_provenance *provenance);
/* A project file, or C# that is not a companion. */
bool go2cs_is_output(const char *name);
/* Call before a conversion, so that the record does not take an edit that it leaves for output. */
void go2cs_provenance_note_edits(struct go2cs_folder *folder, const struct strlist *edited);
/* Whether the record has this file, which is not output, as go2cs wrote it. */
bool go2cs_provenance_covers(const struct go2cs_folder *folder, const cJSON *record,
                             const char *name);
cJSON *go2cs_provenance_load(const struct go2cs_folder *folder);
/* Remembers the folder as go2cs has just left it. */
void go2cs_provenance_record(const struct go2cs_folder *folder, bool complete);
/* Records the folder by comparing it with its trial: what differs was edited. */
void go2cs_provenance_settle(struct go2cs_folder *folder);

/* guard.c */
/* Backs up the outputs in doubt, and every other file that go2cs may replace and did not write. */
bool go2cs_guard(struct go2cs_folder *folder, const struct strlist *doubtful, struct error *err);
/* Puts back the user's own files, and says where the others that changed are kept. */
void go2cs_unguard(struct go2cs_folder *folder);
/* Adds the files that go2cs may replace, beside its output. */
void go2cs_list_others(const struct go2cs_folder *folder, struct strlist *names);
/* Sets `theirs` to those of them that go2cs is not known to have written. */
void go2cs_find_theirs(struct go2cs_folder *folder);
bool go2cs_copy(const char *from, const char *to, const char *name, struct error *err);

/* converter.c: each of these calls go2cs_convert_next when go2cs has ended. */
bool go2cs_start_conversion(struct go2cs_folder *folder, const struct go2cs_provenance *provenance,
                            struct error *err);
bool go2cs_start_trial(struct go2cs_folder *folder, struct error *err);

/* convert.c and build.c: start functions of jobs whose data is a go2cs_package. */
void go2cs_convert(struct job *job);
void go2cs_build(struct job *job);
void go2cs_convert_next(struct go2cs_package *state);
void go2cs_free_folders(struct go2cs_package *state);
/* For go2cs and for dotnet. */
void go2cs_tool_environment(const struct go2cs_package *state, struct strlist *environment);

/* manifest.c. The caller frees the manifest, which is NULL when the folder has none. */
cJSON *go2cs_manifest_read(const struct package *package);
void go2cs_read_disclosures(struct package *package);
/* Gives go2cs's reasons to the tests that its host did not run. */
void go2cs_explain_missing_tests(struct package *package);

/* ruling.c: adds a note when go2cs's own comparison would give the judged package another status.
 */
void go2cs_note_ruling(const struct go2cs_package *state);

#endif
