using System.Diagnostics;

namespace go;

public static class GoClock
{
    private const long NanosPerSecond = 1_000_000_000;

    /// <summary>The monotonic clock, in nanoseconds.</summary>
    public static long Now => Stopwatch.Frequency == NanosPerSecond
        ? Stopwatch.GetTimestamp()
        : (long)((System.Int128)Stopwatch.GetTimestamp() * NanosPerSecond / Stopwatch.Frequency);
}
