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

    /// <summary>How many measurements are under way. A field, since unoptimised code would call a property.</summary>
    internal static int Measuring;

    /// <summary>The least and the most objects that the process can have allocated during the call.</summary>
    public static (long Least, long Most) During(Action work)
    {
        long before = GC.GetTotalAllocatedBytes(precise: true);
        (long counted, long explained) = (-Volatile.Read(ref objects), -Volatile.Read(ref bytes));
        Interlocked.Increment(ref Measuring);
        try
        {
            work();
        }
        finally
        {
            Interlocked.Decrement(ref Measuring);
        }
        (explained, counted) = (explained + Volatile.Read(ref bytes), counted + Volatile.Read(ref objects));
        long unexplained = GC.GetTotalAllocatedBytes(precise: true) - before - explained;
        return (counted, counted + (Math.Max(unexplained, 0) / SmallestObject));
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
