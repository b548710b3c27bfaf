using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace go;

/// <summary>
/// Counts the variables, arrays and strings that converted code allocates while a test measures.
/// The CLR's own count is of bytes, so it shows how much there was besides, such as closures.
/// </summary>
public static class TestAllocations
{
    private const long SmallestObject = 24;
    private const long Header = 16;

    private static long objects;
    private static long bytes;
    private static int stirrings;

    /// <summary>How many measurements are under way. A field, since unoptimised code would call a property.</summary>
    internal static int Measuring;

    /// <summary>The least and the most objects that Go code can have allocated during the call.</summary>
    public static (long Least, long Most) During(Action work)
    {
        int stirred = Volatile.Read(ref stirrings);
        Interlocked.Increment(ref Measuring);
        bool alone = Array.TrueForAll(Goroutine.All(), other => other.WaitReason is not null || other == Goroutine.Current);
        (long inProcess, long inThread) = (-GC.GetTotalAllocatedBytes(precise: true), -GC.GetAllocatedBytesForCurrentThread());
        (long counted, long explained) = (-Volatile.Read(ref objects), -Volatile.Read(ref bytes));
        try
        {
            work();
        }
        finally
        {
            Interlocked.Decrement(ref Measuring);
        }
        (explained, counted) = (explained + Volatile.Read(ref bytes), counted + Volatile.Read(ref objects));
        (inThread, inProcess) = (inThread + GC.GetAllocatedBytesForCurrentThread(), inProcess + GC.GetTotalAllocatedBytes(precise: true));

        // The CLR's own threads allocate too, as when the JIT's enlarges a cache. With no other goroutine at work, they can be left out.
        long unexplained = (alone && Volatile.Read(ref stirrings) == stirred ? inThread : inProcess) - explained;
        return (counted, counted + (Math.Max(unexplained, 0) / SmallestObject));
    }

    /// <summary>Says that a thread starts, or goes back, to run Go code.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void NoteStirring()
    {
        if (Measuring != 0)
        {
            Interlocked.Increment(ref stirrings);
        }
    }

    /// <summary>It takes the object so that the JIT cannot move to the stack what has been counted.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void Note(object allocated, long dataBytes)
    {
        long size = Header + (allocated is Array ? RawObject.ArrayStart : 0) + dataBytes;
        Interlocked.Increment(ref objects);
        Interlocked.Add(ref bytes, Math.Max(SmallestObject, (size + 7) & ~7L));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static byte[] Noted(byte[] allocated)
    {
        if (Measuring != 0 && allocated.Length > 0)
        {
            Note(allocated, allocated.Length);
        }
        return allocated;
    }
}
