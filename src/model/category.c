#include "model/category.h"

#include "base/text.h"

static const struct {
	const char *name;
	enum status status;
} categories[CATEGORY_COUNT] = {
	[CATEGORY_UNKNOWN] = {"unknown", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_GO_ERROR] = {"go-error", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_UNSUPPORTED_LANGUAGE] = {"unsupported-language", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_UNSUPPORTED_API] = {"unsupported-api", STATUS_INFRASTRUCTURE_BLOCKED},
	[CATEGORY_MISSING_IMPLEMENTATION] = {"missing-implementation",
                                             STATUS_INFRASTRUCTURE_BLOCKED},
	[CATEGORY_CGO] = {"cgo", STATUS_INFRASTRUCTURE_BLOCKED},
	[CATEGORY_CONVERTER_FAULT] = {"converter-fault", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_GO_BUILD] = {"go-build", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_CS_BUILD] = {"cs-build", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_STALE] = {"stale", STATUS_CONVERSION_BLOCKED},
	[CATEGORY_EDITED] = {"edited", STATUS_NONE},
	[CATEGORY_LEAK] = {"leak", STATUS_NONE},
	[CATEGORY_SWAPPED] = {"swapped", STATUS_NONE},
	[CATEGORY_WAIVER] = {"waiver", STATUS_INFRASTRUCTURE_BLOCKED},
	[CATEGORY_MEASURE] = {"measure", STATUS_NONE},
	[CATEGORY_FUZZ] = {"fuzz", STATUS_NONE},
	[CATEGORY_INFRASTRUCTURE] = {"infrastructure", STATUS_INFRASTRUCTURE_BLOCKED},
	[CATEGORY_UNVERIFIED] = {"unverified", STATUS_NONE},
	[CATEGORY_SECOND_OPINION] = {"go2cs", STATUS_NONE},
	[CATEGORY_LIBRARY_LACK] = {"library-lack", STATUS_NONE},
	[CATEGORY_CHANGED_FILES] = {"changed-files", STATUS_NONE},
};

const char *category_name(enum category category)
{
	return categories[category].name;
}

enum category category_parse(const char *name)
{
	for (enum category category = 0; category < CATEGORY_COUNT; category++)
		if (text_equal(categories[category].name, name))
			return category;
	return CATEGORY_UNKNOWN;
}

enum status category_status(enum category category)
{
	return categories[category].status;
}
