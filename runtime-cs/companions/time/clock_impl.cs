using System;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class time_package
{
    public static partial (long, int, long) now()
    {
        const int RealTimeClock = 0;
        long* time = stackalloc long[2];
        _ = ClockGetTime(RealTimeClock, time);
        return (time[0], (int)time[1], runtime_package.nanotime());
    }

    public static partial void sleep(long d)
    {
        long start = runtime_package.nanotime();
        if (d > 0)
        {
            Goroutine.Current.Doze("sleep", start + Math.Min(d, long.MaxValue - start));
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
}
