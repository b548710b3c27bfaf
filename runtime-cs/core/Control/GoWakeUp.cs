using System;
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
    private const long NanosPerMillisecond = 1_000_000;
    private const long FutexWait = 128;
    private const long FutexWake = 129;

    private static readonly long FutexCall = RuntimeInformation.ProcessArchitecture == Architecture.X64 ? 202 : 98;

    private int permits;
    private GoPolling polling;

    public void Release()
    {
        if (Interlocked.Increment(ref permits) - 1 != Sleeping)
        {
            return;
        }
        if (GoHost.IsPresent)
        {
            lock (this)
            {
                Monitor.Pulse(this);
            }
            return;
        }
        // A waiter in the kernel has the field pinned, so both name one address.
        fixed (int* word = &permits)
        {
            _ = SystemCall(FutexCall, word, FutexWake, 1, null);
        }
    }

    /// <summary>Takes a permit, or returns false at the deadline, which is on the monotonic clock.</summary>
    public bool Wait(long deadline = Never)
    {
        if (deadline == Never)
        {
            polling.AwaitNonZero(ref permits);
        }
        Interlocked.Decrement(ref permits);
        while (Volatile.Read(ref permits) == Sleeping)
        {
            long left = deadline == Never ? Never : deadline - GoClock.Now;
            if (left <= 0)
            {
                return Interlocked.CompareExchange(ref permits, 0, Sleeping) != Sleeping;
            }
            if (GoHost.IsPresent)
            {
                SleepOnAnySystem(left);
            }
            else
            {
                SleepOnLinux(left);
            }
        }
        return true;
    }

    [DllImport("libc", EntryPoint = "syscall")]
    private static extern long SystemCall(long number, int* word, long operation, long value, long* timeout);

    private void SleepOnAnySystem(long nanoseconds)
    {
        lock (this)
        {
            if (Volatile.Read(ref permits) == Sleeping)
            {
                Monitor.Wait(this, (int)Math.Min(((nanoseconds - 1) / NanosPerMillisecond) + 1, int.MaxValue));
            }
        }
    }

    private void SleepOnLinux(long nanoseconds)
    {
        long* timeout = stackalloc long[2];
        (timeout[0], timeout[1]) = Math.DivRem(nanoseconds, NanosPerSecond);
        fixed (int* word = &permits)
        {
            _ = SystemCall(FutexCall, word, FutexWait, Sleeping, nanoseconds == Never ? null : timeout);
        }
    }
}
