/* Commands for the benchmark. Each prints its label and one figure. */
#include "commands.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
	PRESSES = 201,
	ANSWER_LIMIT_MS = 60000,
	QUIET_MS = 5,
	IDLE_MS = 5000
};

static int compare_times(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;
	return (a > b) - (a < b);
}

static bool cursor_moved(const struct screen *screen, const char *before)
{
	char *text = screen_text(screen);
	/* The first row has a clock and a spinner, which change by themselves. */
	bool moved = strcmp(strchr(text, '\n'), strchr(before, '\n')) != 0;
	free(text);
	return moved;
}

/* The seconds from a key to the first output that changes the text under the title. */
static double time_key(struct screen *screen, const char *key)
{
	char *before = screen_text(screen);
	double start = now_seconds(), answered = -1;
	screen_press(screen, key);
	while (answered < 0 && screen_pump(screen, ANSWER_LIMIT_MS)) {
		double arrived = now_seconds();
		if (cursor_moved(screen, before))
			answered = arrived - start;
	}
	free(before);
	while (screen_pump(screen, QUIET_MS))
		continue;
	return answered;
}

/* "LABEL KEY KEY": presses the two keys in turn, and prints the median answer in microseconds. */
bool measure_keys(struct screen *screen, char *label_and_keys)
{
	const char *label = strsep(&label_and_keys, " ");
	const char *first = strsep(&label_and_keys, " ");
	double times[PRESSES];

	if (!label_and_keys)
		return false;
	for (int i = 0; i <= PRESSES; i++) {
		double time = time_key(screen, i % 2 ? label_and_keys : first);
		if (time < 0)
			return false;
		times[i % PRESSES] = time;
	}
	qsort(times, PRESSES, sizeof *times, compare_times);
	printf("%s %.0f\n", label, times[PRESSES / 2] * 1e6);
	return true;
}

/* Prints the program's peak resident size in KiB. */
bool measure_memory(struct screen *screen, char *label)
{
	char text[256];
	bool found = false;
	snprintf(text, sizeof text, "/proc/%d/status", (int)screen->pid);
	FILE *status = fopen(text, "r");
	if (!status)
		return false;
	while (!found && fgets(text, sizeof text, status))
		found = strncmp(text, "VmHWM:", 6) == 0;
	fclose(status);
	if (found)
		printf("%s %ld\n", label, strtol(text + 6, NULL, 10));
	return found;
}

/* Prints the microseconds of CPU time that the program uses while nothing happens for five seconds.
 */
bool measure_idle(struct screen *screen, char *label)
{
	clockid_t clock = 0;
	struct timespec before, after;
	while (screen_pump(screen, IDLE_MS / 5))
		continue;
	if (clock_getcpuclockid(screen->pid, &clock) != 0 || clock_gettime(clock, &before) != 0)
		return false;
	screen_pump(screen, IDLE_MS);
	if (clock_gettime(clock, &after) != 0)
		return false;
	printf("%s %ld\n", label,
	       (after.tv_sec - before.tv_sec) * 1000000 + (after.tv_nsec - before.tv_nsec) / 1000);
	return true;
}
