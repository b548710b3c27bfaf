using System;

namespace go;

/// <summary>The operations of the runtime that weave's scheduler takes over.</summary>
public interface IGoScheduler
{
    void Start(Action body);

    void Yield();

    long CountGoroutines();

    /// <summary>The case taken, or -1 for the default, the box received, and whether its channel was closed.</summary>
    (int Index, object? Received, bool IsClosed) Select(ReadOnlySpan<GoCase> cases, bool block);

    /// <summary>Returns whether the channel was open.</summary>
    bool Close(GoChan channel);

    long Len(GoChan channel);

    /// <summary>Ends the model, which does something that cannot be scheduled.</summary>
    void Refuse(string reason);
}

/// <summary>A model is the body of weave.Test or synctest.Test, with the goroutines that it starts.</summary>
public static class GoModel
{
    private static IGoScheduler? installed;

    /// <summary>Null unless the calling goroutine is in a model.</summary>
    public static IGoScheduler? Scheduler => installed is not null && Goroutine.Current.InModel ? installed : null;

    public static void Install(IGoScheduler scheduler) => installed = scheduler;
}
