/* What only Linux has. A port to another system writes this folder and process/sandbox/. */
#ifndef HEDDLE_PLATFORM_PLATFORM_H
#define HEDDLE_PLATFORM_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* The running program's file, or NULL. The caller frees it. */
char *platform_own_path(void);
/* An empty file with no name, closed on exec, or -1. */
int platform_anonymous_file(void);
/* Writes a path by which our user's other processes can open a descriptor of this process. */
void platform_descriptor_path(int fd, char *path, size_t size);
/* Gives the space of a part of a file back, if the file system can. */
void platform_discard(int fd, uint64_t offset, uint64_t length);
/* The time that a file written now would be stamped with. */
void platform_file_time(struct timespec *now);
/* Keeps every open descriptor but the first three from the programs that we start. */
void platform_keep_descriptors_to_ourselves(void);
/* Has the calling process get the signal when its parent ends. */
void platform_end_with_parent(int signal);
/* Whether the other end of a connected Unix socket belongs to our user. */
bool platform_peer_is_us(int socket);
/* Whether the process at the other end finds the very file that we do at this absolute path. */
bool platform_peer_sees(int socket, const char *path);
/* What to tell a user who has run out of file watches. */
extern const char platform_watch_remedy[];

#endif
