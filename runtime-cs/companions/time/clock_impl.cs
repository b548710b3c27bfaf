using System;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class time_package
{
    public static partial (long, int, long) now()
    {
        (long seconds, long nanoseconds) = GoHost.IsPresent ? TimeOnAnySystem() : TimeOnLinux();
        return (seconds, (int)nanoseconds, runtime_package.nanotime());
    }

    public static partial void sleep(long d)
    {
        long start = runtime_package.nanotime();
        if (d > 0)
        {
            Goroutine.Current.Doze("sleep", start + Math.Min(d, long.MaxValue - start));
        }
    }

    public static partial GoPtr startSchedule(long when, long period, Action<GoAny, ulong, long> f, GoAny arg, bool synchronous)
    {
        var timer = new GoTimer(late => f(arg, 0, late), synchronous ? (GoChan)arg.Data! : null);
        timer.Change(when, period);
        return new GoPtr(timer, 0);
    }

    public static partial bool changeSchedule(GoPtr schedule, long when, long period) => ((GoTimer)schedule.Owner!).Change(when, period);

    private static (long, long) TimeOnAnySystem()
    {
        (long seconds, long ticks) = Math.DivRem((System.DateTime.UtcNow - System.DateTime.UnixEpoch).Ticks, TimeSpan.TicksPerSecond);
        return (seconds, ticks * TimeSpan.NanosecondsPerTick);
    }

    // Apart from now, since the JIT binds such an import as it compiles the caller.
    private static (long, long) TimeOnLinux()
    {
        const int RealTimeClock = 0;
        long* time = stackalloc long[2];
        _ = ClockGetTime(RealTimeClock, time);
        return (time[0], time[1]);
    }

    [DllImport("libc", EntryPoint = "clock_gettime")]
    [SuppressGCTransition]
    private static extern int ClockGetTime(int clock, long* time);
}
