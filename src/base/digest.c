#include "base/digest.h"

#include <stdio.h>
#include <string.h>

void hasher_start(struct hasher *hasher)
{
	sha256_init(&hasher->state);
}

void hasher_add_bytes(struct hasher *hasher, const void *bytes, size_t length)
{
	if (length > 0)
		sha256_update(&hasher->state, length, bytes);
}

void hasher_add(struct hasher *hasher, const char *field)
{
	hasher_add_bytes(hasher, field ? field : "", field ? strlen(field) + 1 : 1);
}

struct digest hasher_finish(struct hasher *hasher)
{
	static const char digits[] = "0123456789abcdef";
	uint8_t bytes[SHA256_DIGEST_SIZE];
	struct digest digest = {0};

	sha256_digest(&hasher->state, sizeof(bytes), bytes);
	for (size_t i = 0; i < sizeof(bytes); i++) {
		digest.hex[2 * i] = digits[bytes[i] >> 4];
		digest.hex[2 * i + 1] = digits[bytes[i] & 15];
	}
	return digest;
}

struct digest digest_bytes(const void *bytes, size_t length)
{
	struct hasher hasher;

	hasher_start(&hasher);
	hasher_add_bytes(&hasher, bytes, length);
	return hasher_finish(&hasher);
}

bool digest_file(const char *path, struct digest *digest, struct error *err)
{
	char chunk[64 * 1024];
	struct hasher hasher;
	FILE *file = fopen(path, "re");

	if (!file)
		return error_errno(err, "cannot read %s", path);
	hasher_start(&hasher);
	for (size_t length; (length = fread(chunk, 1, sizeof(chunk), file)) > 0;)
		hasher_add_bytes(&hasher, chunk, length);
	bool ok = !ferror(file) || error_errno(err, "cannot read %s", path);
	fclose(file);
	*digest = hasher_finish(&hasher);
	return ok;
}
