using System;
using System.Collections.Generic;
using System.Threading;

namespace go;

/// <summary>
/// A timer or ticker. One with a channel is queued only while a goroutine waits for it, and otherwise fires
/// when the channel is looked at: so it can be collected, and keeps no program from being found deadlocked.
/// </summary>
public sealed class GoTimer : IGoChanFeeder
{
    private const long NanosPerMillisecond = 1_000_000;

    private static readonly SortedSet<GoTimer> Queue =
        new(Comparer<GoTimer>.Create((a, b) => a.when != b.when ? a.when.CompareTo(b.when) : a.number.CompareTo(b.number)));

    private static long lastNumber;
    private static Thread? server;

    private readonly long number = Interlocked.Increment(ref lastNumber);
    private readonly object? test = Goroutine.Current.Test;
    private readonly Action<long> fire;
    private readonly GoChan? channel;
    private long when;
    private long period;
    private int waiters;
    private bool queued;

    /// <summary>fire is told how late it is, and must not block.</summary>
    public GoTimer(Action<long> fire, GoChan? channel)
    {
        (this.fire, this.channel) = (fire, channel);
        channel?.Feeder = this;
    }

    /// <summary>Sets the time, or none for zero, and withdraws a value not yet received. Returns whether either was to come.</summary>
    public bool Change(long nextWhen, long nextPeriod)
    {
        lock (Queue)
        {
            bool pending = (channel?.DiscardBuffer() ?? false) || when != 0;
            period = nextPeriod;
            long late = runtime_package.nanotime() - nextWhen;
            if (channel is null && nextPeriod == 0 && nextWhen != 0 && late >= 0 && !(Queue.Min?.when <= nextWhen))
            {
                // Due already, and before all others: there is no need to wake the timers' thread.
                Schedule(0);
                fire(late);
            }
            else
            {
                Schedule(nextWhen);
            }
            return pending;
        }
    }

    public void Feed()
    {
        if (Volatile.Read(ref when) is var due and not 0 && due <= runtime_package.nanotime())
        {
            lock (Queue)
            {
                FireIfDue();
            }
        }
    }

    public void CountWaiter(int change)
    {
        lock (Queue)
        {
            waiters += change;
            Schedule(when);
        }
    }

    private static void Serve()
    {
        Goroutine self = Goroutine.Serve();
        lock (Queue)
        {
            while (true)
            {
                Monitor.Wait(Queue, FireAllDue(self));
            }
        }
    }

    // Apart from Serve, whose variables would keep a timer alive while it waits.
    private static int FireAllDue(Goroutine self)
    {
        // The time is read once, or a fast ticker would never let go of the lock.
        long now = runtime_package.nanotime();
        while (Queue.Min is { } first)
        {
            if (first.when > now)
            {
                return (int)Math.Min(((first.when - now) / NanosPerMillisecond) + 1, int.MaxValue);
            }
            self.Test = first.test;
            TestAllocations.NoteStirring();
            try
            {
                first.FireIfDue();
            }
            catch (GoFatalException refused)
            {
                GoHost.Report(refused); // no goroutine could be started for its function
            }
        }
        return Timeout.Infinite;
    }

    private void FireIfDue()
    {
        long late = runtime_package.nanotime() - when;
        if (when == 0 || late < 0)
        {
            return;
        }
        // Moved on before it fires, since sending looks at the channel too.
        Goroutine.KeepAwake();
        Schedule(period == 0 ? 0 : (long)Int128.Min(when + ((Int128)period * (1 + (late / period))), long.MaxValue));
        fire(late);
        Goroutine.LetSleep();
    }

    private void Schedule(long next)
    {
        bool wasQueued = queued && Queue.Remove(this);
        when = next;
        queued = when != 0 && (channel is null || waiters > 0);
        if (queued)
        {
            Goroutine.KeepAwake();
            Queue.Add(this);
            WakeServerIfFirst();
        }
        if (wasQueued)
        {
            Goroutine.LetSleep();
        }
    }

    private void WakeServerIfFirst()
    {
        if (server is null)
        {
            server = new Thread(Serve) { IsBackground = true };
            server.UnsafeStart();
        }
        if (Queue.Min == this)
        {
            Monitor.Pulse(Queue);
        }
    }
}
