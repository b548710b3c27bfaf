using System;
using System.Collections.Generic;
using System.Threading;

namespace go;

public static partial class runtime_package
{
    public static partial void LockOSThread() => Goroutine.Current.ThreadLocks++;

    public static partial void UnlockOSThread() => Goroutine.Current.ThreadLocks = Math.Max(0, Goroutine.Current.ThreadLocks - 1);

    public static partial void Goexit() => throw Go.Goexit();

    public static partial void Gosched()
    {
        if (GoModel.Scheduler is { } scheduler)
        {
            scheduler.Yield();
        }
        else
        {
            Thread.Yield();
        }
    }

    public static partial long NumCPU() => Environment.ProcessorCount;

    public static partial long NumGoroutine() => GoModel.Scheduler?.CountGoroutines() ?? Goroutine.Count;

    public static partial void @lock() => ShortLock.Gate.Enter();

    public static partial void unlock() => ShortLock.Gate.Exit();

    public static partial void semacquire(GoPtr<uint> count, bool first, GoString reason) => GoSemaphore.Acquire(count, first, reason.ToString());

    public static partial void semrelease(GoPtr<uint> count) => GoSemaphore.Release(count);

    private static class ShortLock
    {
        public static readonly Lock Gate = new();
    }
}

/// <summary>A semaphore is any uint32. A release goes straight to the goroutine that has waited longest.</summary>
public static class GoSemaphore
{
    private static readonly Lock Gate = new();
    private static readonly Dictionary<GoPtr, LinkedList<Goroutine>> Waiting = [];

    /// <summary>A wait for a lock cannot be given up, as the lock has counted its waiters.</summary>
    public static void Acquire(GoPtr<uint> count, bool first, string reason, bool canGiveUp = false)
    {
        Goroutine self = Goroutine.Current;
        LinkedListNode<Goroutine>? place = Enqueue(count, first, self);
        if (place is null && canGiveUp)
        {
            Goroutine.ThrowIfOwnFailed();
        }
        else if (place is not null && canGiveUp)
        {
            self.Park(reason, new Wait(count, place));
        }
        else if (place is not null)
        {
            self.Park(reason);
        }
    }

    private static LinkedListNode<Goroutine>? Enqueue(GoPtr<uint> count, bool first, Goroutine self)
    {
        lock (Gate)
        {
            if (count.V > 0)
            {
                count.V--;
                return null;
            }
            if (!Waiting.TryGetValue(count, out LinkedList<Goroutine>? queue))
            {
                Waiting[count] = queue = new();
            }
            return first ? queue.AddFirst(self) : queue.AddLast(self);
        }
    }

    public static void Release(GoPtr<uint> count)
    {
        Goroutine woken;
        lock (Gate)
        {
            if (!Waiting.TryGetValue(count, out LinkedList<Goroutine>? queue))
            {
                count.V++;
                return;
            }
            woken = queue.First!.Value;
            Dequeue(count, queue.First);
        }
        woken.Ready();
    }

    private static bool Dequeue(GoPtr<uint> count, LinkedListNode<Goroutine> place)
    {
        LinkedList<Goroutine>? queue = place.List;
        queue?.Remove(place);
        if (queue?.Count == 0)
        {
            Waiting.Remove(count);
        }
        return queue is not null;
    }

    private sealed class Wait(GoPtr<uint> count, LinkedListNode<Goroutine> place) : IGoWait
    {
        public bool Withdraw()
        {
            lock (Gate)
            {
                return Dequeue(count, place);
            }
        }
    }
}
