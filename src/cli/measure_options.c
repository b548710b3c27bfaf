#include "cli/measure_options.h"

#include "base/files.h"
#include "model/verdict.h"
#include "report/report.h"

static bool settle_profile(struct invocation *invocation, struct error *err)
{
	struct settings *settings = &invocation->settings;

	if (!invocation->coverprofile)
		return true;
	if (!(settings->sides & SIDE_BIT(SIDE_GO)))
		return error_set(err,
		                 "--coverprofile measures the Go side, which --side cs leaves out");
	if (!settings_covers(settings)) {
		strlist_add(&settings->build_flags, "-cover=true");
		strlist_add(&settings->repeatable, "--cover");
	}
	if (settings->output_dir && *invocation->coverprofile != '/' &&
	    !report_path_is_standard_output(invocation->coverprofile))
		invocation->coverprofile = invocation->coverprofile_in_output_dir =
			path_join(settings->output_dir, invocation->coverprofile);
	return true;
}

/* go refuses profiles. The rest would fuzz again or not at all, and could excuse a finding. */
static bool settle_fuzzing(struct invocation *invocation, struct error *err)
{
	const char *other = invocation->coverprofile ? "coverprofile"
	                    : invocation->retry      ? "retry"
	                    : invocation->shard      ? "shard"
	                    : invocation->resume     ? "resume"
	                                             : invocation->settings.needs_one_package;

	if (!invocation->settings.fuzz)
		return true;
	invocation->settings.needs_one_package = "fuzz";
	return !other || error_set(err, "--fuzz cannot be used with --%s", other);
}

bool measure_options_settle(struct invocation *invocation, struct error *err)
{
	return settle_fuzzing(invocation, err) && settle_profile(invocation, err);
}
