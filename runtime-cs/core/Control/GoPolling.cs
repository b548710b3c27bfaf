using System;
using System.Threading;

namespace go;

/// <summary>
/// What a thread does before it sleeps. Yielding to the thread that has the work costs a fraction of a sleep and a
/// wake-up, but only while the processors have nothing else to run and the waits are short. Both are watched.
/// </summary>
internal struct GoPolling
{
    private const long LongestWait = 50_000; // nanoseconds, as are the next two
    private const long LostTimeSlice = 500_000;
    private const long LongestRest = 1_000_000_000;
    private const int RestPerLoss = 100;
    private const int MissesAllowed = 8; // in a row. With fewer, one thread that sleeps soon has all its partners sleeping
    private const int SkippedAfterMisses = 64;

    private static readonly int Spins = Environment.ProcessorCount > 1 ? 60 : 0;

    private static long noYieldsUntil;
    private static long lastLoss;

    private int toSkip;
    private int misses;

    /// <summary>Returns when the word is not zero, or when it is time to sleep.</summary>
    public void AwaitNonZero(ref int word)
    {
        if (Volatile.Read(ref word) != 0)
        {
            return;
        }
        long start = GoClock.Now;
        if (start < Volatile.Read(ref noYieldsUntil) || toSkip-- > 0)
        {
            for (int i = 0; i < Spins && Volatile.Read(ref word) == 0; i++)
            {
                Thread.SpinWait(1);
            }
            return;
        }
        misses = Yield(ref word, start) ? 0 : (misses + 1) % MissesAllowed;
        toSkip = misses == MissesAllowed - 1 ? SkippedAfterMisses : 0;
    }

    private static bool Yield(ref int word, long start)
    {
        long now;
        do
        {
            Thread.Yield();
            now = GoClock.Now;
        }
        while (Volatile.Read(ref word) == 0 && now - start < LongestWait);
        if (now - start > LostTimeSlice)
        {
            NoteLoss(start, now);
        }
        return now - start < LongestWait;
    }

    // One loss may be a collection or the JIT. Another that starts right after it means that the machine is busy.
    private static void NoteLoss(long start, long end)
    {
        long since = start - Interlocked.Exchange(ref lastLoss, end);
        if (since >= 0 && since < end - start)
        {
            Volatile.Write(ref noYieldsUntil, end + Math.Min(RestPerLoss * (end - start), LongestRest));
        }
    }
}
