using System;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Threading;

namespace go;

/// <summary>
/// A semaphore that one thread waits on. .NET's own yields many times before it sleeps,
/// and on a busy machine each yield gives up a whole time slice.
/// </summary>
internal sealed unsafe class GoWakeUp
{
    public const long Never = long.MaxValue;

    private const int Sleeping = -1;
    private const long NanosPerSecond = 1_000_000_000;
    private const long FutexWait = 128;
    private const long FutexWake = 129;

    private static readonly long FutexCall = RuntimeInformation.ProcessArchitecture == Architecture.X64 ? 202 : 98;
    private static readonly int Spins = Environment.ProcessorCount > 1 ? 60 : 0;

    private int permits;

    public void Release()
    {
        if (Interlocked.Increment(ref permits) - 1 == Sleeping)
        {
            // A waiter in the kernel has the field pinned, so both name one address.
            fixed (int* word = &permits)
            {
                _ = SystemCall(FutexCall, word, FutexWake, 1, null);
            }
        }
    }

    /// <summary>Takes a permit, or returns false at the deadline, which is on the monotonic clock.</summary>
    public bool Wait(long deadline = Never)
    {
        for (int i = 0; i < Spins && Volatile.Read(ref permits) == 0; i++)
        {
            Thread.SpinWait(1);
        }
        Interlocked.Decrement(ref permits);
        long* timeout = stackalloc long[2];
        while (Volatile.Read(ref permits) == Sleeping)
        {
            long left = deadline - Stopwatch.GetTimestamp();
            if (left <= 0)
            {
                return Interlocked.CompareExchange(ref permits, 0, Sleeping) != Sleeping;
            }
            (timeout[0], timeout[1]) = Math.DivRem(left, NanosPerSecond);
            fixed (int* word = &permits)
            {
                _ = SystemCall(FutexCall, word, FutexWait, Sleeping, deadline == Never ? null : timeout);
            }
        }
        return true;
    }

    [DllImport("libc", EntryPoint = "syscall")]
    private static extern long SystemCall(long number, int* word, long operation, long value, long* timeout);
}
