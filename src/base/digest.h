/* SHA-256 digests, as hexadecimal text. */
#ifndef HEDDLE_BASE_DIGEST_H
#define HEDDLE_BASE_DIGEST_H

#include "base/error.h"

#include <nettle/sha2.h>

struct digest {
	char hex[2 * SHA256_DIGEST_SIZE + 1];
};

struct hasher {
	struct sha256_ctx state;
};

void hasher_start(struct hasher *hasher);
void hasher_add_bytes(struct hasher *hasher, const void *bytes, size_t length);
/* Adds a field: "ab" then "c" differs from "a" then "bc". NULL is the empty field. */
void hasher_add(struct hasher *hasher, const char *field);
struct digest hasher_finish(struct hasher *hasher);

struct digest digest_bytes(const void *bytes, size_t length);
bool digest_file(const char *path, struct digest *digest, struct error *err);

#endif
