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
	struct map projects; /* each test project's path, by import path */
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
	char *backup;         /* a folder of what the conversion under way may replace */
	struct strlist edits; /* the identities of the hand-edited files before that conversion */
	struct digest build_key;
	bool glued_event; /* an event followed a test's text on one line */
};

static inline struct package *package_of(const struct go2cs_package *state)
{
	return state->order->package;
}

/* tree.c */
void go2cs_tree_open(struct go2cs_tree *tree, const char *folder);
void go2cs_tree_scan(struct go2cs_tree *tree);
void go2cs_tree_free(struct go2cs_tree *tree);
/* The packages with a test project that the go command can find from the current folder. */
void go2cs_tree_packages(const struct go2cs_tree *tree, struct strlist *paths);
/* Where the package's converted files are or would be. The caller frees it. */
char *go2cs_tree_folder(const struct go2cs_tree *tree, const char *import_path);
/* The Go release that the standard library was converted from, such as go1.23.1, or NULL. */
char *go2cs_tree_go_version(const struct go2cs_tree *tree);
/* Adds every file that may go into the test program of the package in this folder. */
void go2cs_tree_inputs(const struct go2cs_tree *tree, const char *folder, struct strlist *files);

/* provenance.c */
struct go2cs_provenance {
	bool known;     /* some record says what go2cs wrote in the folder, or it is empty */
	bool recorded;  /* and that record is heddle's own */
	char *outdated; /* why the folder needs converting, or NULL */
	struct strlist
		outputs; /* the files that a conversion may replace, relative to the folder */
	struct strlist edited;
};

struct go2cs_provenance go2cs_provenance_read(const struct go2cs_package *state);
void go2cs_provenance_free(struct go2cs_provenance *provenance);
/* Call before a conversion, so that the record does not take an edit that it leaves for output. */
void go2cs_provenance_note_edits(struct go2cs_package *state, const struct strlist *edited);
/* Remembers the folder as go2cs has just left it. */
void go2cs_provenance_record(const struct go2cs_package *state, bool complete);

/* convert.c and build.c: start functions of jobs whose data is a go2cs_package. */
void go2cs_convert(struct job *job);
void go2cs_build(struct job *job);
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
