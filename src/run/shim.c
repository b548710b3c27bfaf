#include "run/shim.h"

#include "base/files.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MARKER ".heddle-shim"

static bool write_in(const char *folder, const char *name, const char *text, mode_t mode,
                     struct error *err)
{
	char *path = path_join(folder, name);
	bool written = file_update(path, text, strlen(text), err) &&
	               (chmod(path, mode) == 0 || error_errno(err, "cannot write %s", path));

	free(path);
	return written;
}

char *shim_install(struct error *err)
{
	char *self = place_of_self();
	char *name = xasprintf("shim/%016llx", (unsigned long long)text_hash(self, strlen(self)));
	char *folder = place_in_user_data(name);
	struct buffer script = {0};

	buffer_puts(&script, "#!/bin/sh\n" SHIM_VARIABLE "=1 exec ");
	text_append_shell_word(&script, self);
	buffer_puts(&script, " go \"$@\"\n");
	if (!write_in(folder, MARKER, "", 0644, err) ||
	    !write_in(folder, "go", script.data, 0755, err))
		replace_string(&folder, NULL);
	buffer_free(&script);
	free(name);
	free(self);
	return folder;
}

void shim_leave_path(void)
{
	char *search = xstrdup(getenv("PATH")), *rest = search;
	struct strlist kept = {0};
	bool found = false;

	for (const char *folder; (folder = strsep(&rest, ":"));) {
		char *marker = path_join(folder, MARKER);

		if (*folder && file_exists(marker))
			found = true;
		else
			strlist_add(&kept, folder);
		free(marker);
	}
	if (found) {
		char *joined = strlist_join(&kept, ":");

		setenv("PATH", joined, 1);
		free(joined);
	}
	strlist_free(&kept);
	free(search);
}
