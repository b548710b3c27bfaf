using System;
using System.Threading;

namespace go;

public static partial class internal_sync_package
{
    public static partial void runtime_SemacquireMutex(GoPtr<uint> s, bool lifo, long skipframes) => GoSemaphore.Acquire(s, lifo, "sync.Mutex.Lock");

    public static partial void runtime_Semrelease(GoPtr<uint> s, bool handoff, long skipframes) => GoSemaphore.Release(s);

    public static partial bool runtime_canSpin(long i) => i < 4 && Environment.ProcessorCount > 1;

    public static partial void runtime_doSpin() => Thread.SpinWait(30);

    // Mutex takes a wait of 1 ms for starvation, and then switches goroutines at each Unlock. A switch of threads costs
    // so much more than Go's that a few hundred waiters would never leave that mode, so Mutex gets a slower clock.
    public static partial long runtime_nanotime() => GoClock.Now / 32;

    public static partial GoPtr allocation(GoPtr inside) => new(inside.Owner, 0);
}
