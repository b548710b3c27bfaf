/* Commands for the benchmark. Each prints its label and one figure. */
#include "commands.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
	PRESSES = 200,
	QUIET_MS = 5,
	IDLE_MS = 5000
};

static int compare_times(const void *left, const void *right)
{
	double a = *(const double *)left, b = *(const double *)right;
	return (a > b) - (a < b);
}

/* The microseconds of CPU time that the program has used, or less than zero. */
static long cpu_time(const struct screen *screen)
{
	clockid_t clock = 0;
	struct timespec used;
	if (clock_getcpuclockid(screen->pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
		return -1;
	return used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

struct trial {
	char *key;
	char *pattern; /* what the screen shows once the key has been answered */
};

/* The seconds from a key to its answer, or less than zero. */
static double time_key(struct screen *screen, struct trial trial)
{
	double start = now_seconds();
	screen_press(screen, trial.key);
	if (!expect_text(screen, trial.pattern))
		return -1;
	double answered = screen->last_output - start;
	while (screen_pump(screen, QUIET_MS))
		continue;
	return answered;
}

/*
 * "LABEL KEY PATTERN KEY PATTERN": presses the two keys in turn. Prints the median and the longest
 * answer, and the program's mean CPU time for a key, in microseconds.
 */
bool measure_keys(struct screen *screen, char *arguments)
{
	const char *label = strsep(&arguments, " ");
	struct trial trials[2];
	double times[PRESSES];

	for (int i = 0; i < 2; i++) {
		trials[i].key = strsep(&arguments, " ");
		trials[i].pattern = strsep(&arguments, " ");
	}
	if (!trials[1].pattern)
		return false;
	long before = cpu_time(screen);
	for (int i = 0; i < PRESSES; i++) {
		times[i] = time_key(screen, trials[i % 2]);
		if (times[i] < 0)
			return false;
	}
	qsort(times, PRESSES, sizeof *times, compare_times);
	printf("%s %.0f %.0f %ld\n", label, times[PRESSES / 2] * 1e6, times[PRESSES - 1] * 1e6,
	       (cpu_time(screen) - before) / PRESSES);
	return before >= 0;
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

/* Prints the microseconds of CPU time that the program uses in five idle seconds. */
bool measure_idle(struct screen *screen, char *label)
{
	while (screen_pump(screen, IDLE_MS / 5))
		continue;
	long before = cpu_time(screen);
	screen_pump(screen, IDLE_MS);
	printf("%s %ld\n", label, cpu_time(screen) - before);
	return before >= 0;
}
