#include "run/go_helper.h"

#include "base/json.h"
#include "base/places.h"
#include "base/text.h"

#include <stdlib.h>

struct asking {
	struct work *work;
	go_helper_answered *done;
	void *context;
};

cJSON *go_helper_request(const struct run *run)
{
	return cJSON_Duplicate(run->shop->go_request, true);
}

static void answered(void *context, const struct child_exit *exit, const struct buffer *text,
                     const char *complaint)
{
	struct asking *asking = context;
	cJSON *reply = child_succeeded(exit)
	                       ? json_parse_object(buffer_text(text), text->length, NULL)
	                       : NULL;
	char *why = xstrdup(exit->failure ? exit->failure : complaint);

	asking->done(asking->context, reply,
	             reply || work_is_cancelled(asking->work) ? NULL : text_trim(why));
	cJSON_Delete(reply);
	free(why);
	free(asking);
}

void go_helper_ask(const struct run *run, const char *command, cJSON *request,
                   go_helper_answered *done, void *context)
{
	char *helper = place_of_helper("heddle-go"), *input = cJSON_PrintUnformatted(request);
	struct asking *asking = xmalloc(sizeof(*asking));

	*asking = (struct asking){run->work, done, context};
	child_ask(work_children(run->work),
	          &(struct child_spec){.argv = (char *[]){helper, (char *)command, NULL},
	                               .input = input,
	                               .context = asking},
	          answered);
	cJSON_Delete(request);
	free(input);
	free(helper);
}
