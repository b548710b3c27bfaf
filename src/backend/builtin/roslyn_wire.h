/* The messages of Roslyn's compiler server: little-endian numbers and UTF-16 text. */
#ifndef HEDDLE_BACKEND_BUILTIN_ROSLYN_WIRE_H
#define HEDDLE_BACKEND_BUILTIN_ROSLYN_WIRE_H

#include "base/buffer.h"
#include "base/strlist.h"

enum roslyn_reply {
	ROSLYN_REPLY_UNFINISHED,
	ROSLYN_REPLY_REFUSED,
	ROSLYN_REPLY_FAILED,
	ROSLYN_REPLY_SUCCEEDED
};

void roslyn_encode_request(struct buffer *out, const char *compiler_hash, const char *folder,
                           const struct strlist *arguments);
enum roslyn_reply roslyn_decode_reply(const struct buffer *reply, struct buffer *output);

#endif
