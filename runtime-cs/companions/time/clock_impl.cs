using System;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class time_package
{
    private const long NanosPerSecond = 1_000_000_000;

    public static partial (long, int, long) now()
    {
        const int RealTimeClock = 0;
        long* time = stackalloc long[2];
        _ = ClockGetTime(RealTimeClock, time);
        return (time[0], (int)time[1], runtime_package.nanotime());
    }

    // The goroutine has a thread to itself, and the kernel's sleep is finer than the CLR's.
    public static partial void Sleep(long d)
    {
        long* left = stackalloc long[] { d / NanosPerSecond, d % NanosPerSecond };
        while (d > 0 && NanoSleep(left, left) != 0)
        {
        }
    }

    public static partial GoPtr startSchedule(long when, long period, Delegate f, GoAny arg, bool synchronous)
    {
        var timer = new GoTimer(late => ((Action<GoAny, ulong, long>)f)(arg, 0, late), synchronous ? (GoChan)arg.Data! : null);
        timer.Change(when, period);
        return new GoPtr(timer, 0);
    }

    public static partial bool changeSchedule(GoPtr schedule, long when, long period) => ((GoTimer)schedule.Owner!).Change(when, period);

    [DllImport("libc", EntryPoint = "clock_gettime")]
    [SuppressGCTransition]
    private static extern int ClockGetTime(int clock, long* time);

    [DllImport("libc", EntryPoint = "nanosleep")]
    private static extern int NanoSleep(long* wanted, long* left);
}
