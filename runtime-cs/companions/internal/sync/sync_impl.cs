using System;
using System.Threading;

namespace go;

public static partial class internal_sync_package
{
    public static partial void runtime_SemacquireMutex(GoPtr<uint> s, bool lifo, long skipframes) => GoSemaphore.Acquire(s, lifo, "sync.Mutex.Lock");

    public static partial void runtime_Semrelease(GoPtr<uint> s, bool handoff, long skipframes) => GoSemaphore.Release(s);

    public static partial bool runtime_canSpin(long i) => i < 4 && Environment.ProcessorCount > 1;

    public static partial void runtime_doSpin() => Thread.SpinWait(30);

    public static partial GoPtr allocation(GoPtr inside) => new(inside.Owner, 0);
}
