#include "events/host_events.h"

#include "base/json.h"
#include "base/text.h"

static void apply(struct tracker *tracker, const cJSON *object, enum action action)
{
	struct buffer output = {0};
	struct event event = {
		.action = action,
		.test = json_string(object, "test"),
		.text = json_text(object, action == ACTION_ATTR     ? "value"
	                                  : action == ACTION_CALLED ? "name"
	                                                            : "reason"),
		.key = json_text(object, "key"),
		.elapsed = json_number(object, "elapsed"),
		.file = json_string(object, "file"),
		.line = json_int(object, "line"),
	};

	if (action == ACTION_OUTPUT) {
		json_append_bytes(&output, json_text(object, "output"));
		event.text = output.data;
		event.length = output.length;
	}
	tracker_apply(tracker, &event);
	buffer_free(&output);
}

bool host_event(struct tracker *tracker, const cJSON *event)
{
	const char *name = json_string(event, "action");
	enum action action;

	if (text_equal(name, "start"))
		model_set_environment(tracker->package->model, "dotnet_runtime",
		                      json_text(event, "runtime"));
	else if (action_parse(name, &action))
		apply(tracker, event, action);
	else
		return false;
	return true;
}

void host_events_line(struct tracker *tracker, const char *text, size_t length)
{
	cJSON *object = json_parse_object(text, length, NULL);

	/* The lost event may have been a failure. A short unfinished one shows as a crash. */
	if (!host_event(tracker, object) &&
	    (length == 0 || text[length - 1] == '\n' || length > 1 << 20))
		package_complain(tracker->package, tracker->side, CATEGORY_INFRASTRUCTURE,
		                 "the test host sent an event that is damaged or over 16 MiB");
	cJSON_Delete(object);
}
