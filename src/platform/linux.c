#include "platform/platform.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

const char platform_watch_remedy[] = "raise fs.inotify.max_user_watches";

char *platform_own_path(void)
{
	return realpath("/proc/self/exe", NULL);
}

int platform_anonymous_file(void)
{
	return memfd_create("heddle", MFD_CLOEXEC);
}

void platform_descriptor_path(int fd, char *path, size_t size)
{
	snprintf(path, size, "/proc/%d/fd/%d", (int)getpid(), fd);
}

void platform_discard(int fd, uint64_t offset, uint64_t length)
{
	fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset, (off_t)length);
}

void platform_file_time(struct timespec *now)
{
	clock_gettime(CLOCK_REALTIME_COARSE, now);
}

void platform_keep_descriptors_to_ourselves(void)
{
	close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
}

void platform_end_with_parent(int signal)
{
	prctl(PR_SET_PDEATHSIG, signal);
}

static bool find_peer(int socket, struct ucred *peer)
{
	socklen_t size = sizeof(*peer);

	return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, peer, &size) == 0;
}

bool platform_peer_is_us(int socket)
{
	struct ucred peer;

	return find_peer(socket, &peer) && peer.uid == geteuid();
}

/* A process in another PID namespace has the number 0, and so no root to look through. */
bool platform_peer_sees(int socket, const char *path)
{
	char through_peer[PATH_MAX + 32], *real = realpath(path, NULL);
	struct stat ours, theirs;
	struct ucred peer;
	bool same = real && find_peer(socket, &peer) && stat(real, &ours) == 0 &&
	            snprintf(through_peer, sizeof(through_peer), "/proc/%d/root%s", (int)peer.pid,
	                     real) > 0 &&
	            stat(through_peer, &theirs) == 0 && ours.st_dev == theirs.st_dev &&
	            ours.st_ino == theirs.st_ino;

	free(real);
	return same;
}
