using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace go;

/// <summary>A wait for a channel or a WaitGroup.</summary>
public interface IGoWait
{
    /// <summary>Leaves the queues, or returns false if the goroutine has been made ready.</summary>
    bool Withdraw();
}

/// <summary>
/// A thread of the host, with the goroutines that descend from its calls. When one of them fails, the thread gets the
/// exception: otherwise it would wait for ever, or take half of the work for the result.
/// </summary>
internal sealed class GoCaller(Goroutine thread)
{
    /// <summary>Bounds each wait of one for the other here, since Go code may have them waiting the other way round.</summary>
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(1);
    private static readonly TimeSpan InitializationPatience = TimeSpan.FromSeconds(30);

    [ThreadStatic]
    private static int initializing;

    private readonly Lock gate = new();
    private ExceptionDispatchInfo? failure;
    private IGoWait? waiting;
    private int unwinding;

    public Goroutine Thread => thread;

    public static void Initialize(Action initPackage)
    {
        initializing++;
        try
        {
            initPackage();
        }
        finally
        {
            initializing--;
        }
    }

    /// <summary>Counts the goroutines that may be about to fail.</summary>
    public void CountUnwinding(int change) => Interlocked.Add(ref unwinding, change);

    /// <summary>Holds back a deferred WaitGroup.Done. A Wait that came after it would return without a look at us.</summary>
    public void LetThreadBlock() => SpinWait.SpinUntil(() => thread.WaitReason is not null, Patience);

    public void Fail(Exception cause)
    {
        lock (gate)
        {
            failure ??= ExceptionDispatchInfo.Capture(cause);
            InterruptIfFailed();
        }
    }

    public void Park(string reason, IGoWait wait)
    {
        lock (gate)
        {
            waiting = wait;
            InterruptIfFailed();
        }
        using (initializing > 0 ? new Timer(GiveUpInitializing, null, InitializationPatience, Timeout.InfiniteTimeSpan) : null)
        {
            thread.Park(reason);
        }
        lock (gate)
        {
            waiting = null;
        }
        ThrowIfFailed();
    }

    public void ThrowIfFailed()
    {
        // What woke the thread may be the deferred call of a goroutine that has yet to end.
        if (Volatile.Read(ref unwinding) > 0)
        {
            SpinWait.SpinUntil(() => Volatile.Read(ref unwinding) == 0, Patience);
        }
        Interlocked.Exchange(ref failure, null)?.Throw();
    }

    // The CLR keeps other threads out of a class until its static constructor returns.
    private void GiveUpInitializing(object? state) =>
        Fail(new GoUnsupportedException("waiting for a goroutine while a package initialises itself; first call GoHost.InitializeAtStart with its InitPackage"));

    private void InterruptIfFailed()
    {
        if (failure is not null && waiting?.Withdraw() == true)
        {
            thread.Ready();
        }
    }
}
