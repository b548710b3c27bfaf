using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>Whether a deferred function calls recover itself, as far as the converter could see.</summary>
internal enum GoRecovers : byte
{
    No,
    Yes,
    Unknown,
}

/// <summary>The deferred calls of one running function.</summary>
public struct GoDefers
{
    private Deferred? top;
    private GoPanic? pending;

    // The first call needs no allocation if it takes nothing, or one pointer. Go's tests count on that.
    private Action? first;
    private Action<GoPtr>? firstOnPointer;
    private GoPtr pointer;

    private readonly bool IsEmpty => top is null && first is null && firstOnPointer is null;

    public void Push(Action call)
    {
        if (IsEmpty && call is not null)
        {
            first = call;
        }
        else
        {
            top = new Deferred(call!, GoRecovers.Unknown, top);
        }
    }

    public void Push<T>(Action<GoPtr<T>> call, GoPtr<T> argument)
    {
        if (IsEmpty && call is not null)
        {
            (firstOnPointer, pointer) = (Unsafe.As<Action<GoPtr>>(call), argument);
        }
        else
        {
            Push(Go.Bind(call!, argument));
        }
    }

    /// <summary>For a function that is known to call recover itself, which spares a look at the stack.</summary>
    public void PushRecovering(Action call) => top = new Deferred(call, GoRecovers.Yes, top);

    /// <summary>Runs the calls on the way out of a function that did not panic.</summary>
    public void Run()
    {
        while (top is { } deferred)
        {
            top = deferred.Next;
            deferred.Call();
        }
        (Action? plain, Action<GoPtr>? onPointer) = (first, firstOnPointer);
        (first, firstOnPointer) = (null, null);
        plain?.Invoke();
        onPointer?.Invoke(pointer);
    }

    /// <summary>The same, for a return statement.</summary>
    public T Run<T>(T results)
    {
        Run();
        return results;
    }

    /// <summary>Only records: the stack is not unwound until the catch block ends.</summary>
    public void Catch(Exception caught) => pending = GoPanic.From(caught);

    /// <summary>Runs the remaining calls after Catch, and returns only if one recovers.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void Unwind()
    {
        if (pending is null)
        {
            return;
        }
        Goroutine self = Goroutine.Current;
        GoPanic? goexit = null;
        while ((top ?? TakeFirst()) is { } deferred)
        {
            top = deferred.Next;
            goexit = pending is { IsGoexit: true } ? pending : goexit;
            CallWhileUnwinding(self, deferred);
            pending = pending is { Recovered: true } ? null : pending;
        }
        (pending?.Foreign ?? goexit?.Foreign)?.Throw();
        if ((pending ?? goexit) is { } unfinished)
        {
            throw new GoException(unfinished);
        }
    }

    /// <summary>A function that calls recover starts with this: the panic that it, and no callee, may recover.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static GoPanic? ClaimPanic()
    {
        if (Goroutine.Current.Unwinding is not { Recovers: not GoRecovers.No, Panic: { IsGoexit: false } panic } unwinding)
        {
            return null;
        }
        bool direct = unwinding.Recovers == GoRecovers.Yes || GoStack.FunctionsAboveDeferredCall() == 1;
        unwinding.Recovers = GoRecovers.No;
        return direct ? panic : null;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    internal void CallWhileUnwinding(Goroutine self, Deferred deferred)
    {
        GoUnwinding? outer = self.Unwinding;
        self.Unwinding = new GoUnwinding(pending, outer) { Recovers = deferred.Recovers };
        try
        {
            deferred.Call();
        }
        catch (Exception caught)
        {
            GoPanic raised = GoPanic.From(caught);
            raised.Earlier ??= pending;
            pending = raised;
        }
        self.Unwinding = outer;
    }

    private Deferred? TakeFirst()
    {
        Action? call = firstOnPointer is null ? first : Go.Bind(firstOnPointer, pointer);
        (first, firstOnPointer) = (null, null);
        return call is null ? null : new Deferred(call, GoRecovers.Unknown, null);
    }

    internal sealed record Deferred(Action Call, GoRecovers Recovers, Deferred? Next);
}

/// <summary>A deferred call that runs because of a panic or a Goexit.</summary>
internal sealed record GoUnwinding(GoPanic? Panic, GoUnwinding? Outer)
{
    public GoRecovers Recovers { get; set; }

    public GoPanic? Newest => Panic ?? Outer?.Newest;
}
