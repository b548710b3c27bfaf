#include "backend/backend.h"

#include "base/files.h"
#include "base/text.h"
#include "model/waiver.h"

#include <stdlib.h>

const struct backend_ops *backend_choose(const struct settings *settings)
{
	return settings->go2cs ? &go2cs_backend : &builtin_backend;
}

const struct log_ops *backend_log_ops(bool foreign)
{
	return foreign ? &go2cs_log_ops : &usual_log_ops;
}

void package_read_waivers_in(struct package *package, const char *folder)
{
	char *path = path_join(folder, WAIVER_FILE_NAME);
	struct buffer text = {0};
	struct error err = {0};

	if (file_exists(path) &&
	    (!file_read(path, &text, &err) ||
	     !waivers_parse(package, path, buffer_text(&text), text.length, &err)))
		package_complain(package, SIDE_CS, CATEGORY_WAIVER, "%s", err.message);
	error_clear(&err);
	buffer_free(&text);
	free(path);
}

void backend_read_waivers(const struct backend *backend, struct package *package)
{
	char *kept = path_parent(package->waiver_file);

	package_clear_waivers(package);
	if (!text_equal(kept, package->dir) && !text_equal(kept, package->converted_dir))
		package_read_waivers_in(package, kept);
	free(kept);
	package_read_waivers_in(package, package->dir);
	if (!text_equal(package->converted_dir, package->dir))
		package_read_waivers_in(package, package->converted_dir);
	backend->ops->add_waivers(package);
}
