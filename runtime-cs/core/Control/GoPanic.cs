using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Runtime.ExceptionServices;

namespace go;

/// <summary>A panic or a Goexit on its way up a goroutine's stack.</summary>
public sealed class GoPanic(GoAny value, bool isGoexit = false)
{
    public GoAny Value { get; } = value;

    public bool IsGoexit { get; } = isGoexit;

    public bool Recovered { get; private set; }

    /// <summary>The panic whose deferred call raised this one.</summary>
    public GoPanic? Earlier { get; internal set; }

    /// <summary>Each throw's trace reaches only to the next function with defers; together they give the stack.</summary>
    internal List<Exception> Throws { get; } = [];

    /// <summary>In a host, an exception that is none of Go's. It unwinds as a Goexit does, and stays itself.</summary>
    internal ExceptionDispatchInfo? Foreign { get; private init; }

    /// <summary>
    /// What an exception means in Go. One that means nothing is the host's, or a fault in heddle or in a companion,
    /// and recover must not hide it.
    /// </summary>
    public static GoPanic From(Exception caught)
    {
        GoPanic panic = caught switch
        {
            GoException thrown => thrown.Panic,
            _ when GoHost.IsPresent && !IsFaultOfGoCode(caught) => new(default, isGoexit: true) { Foreign = ExceptionDispatchInfo.Capture(caught) },
            NullReferenceException => GoErrors.NilDereference().Panic,
            DivideByZeroException => GoErrors.Runtime("integer divide by zero").Panic,
            OutOfMemoryException => throw GoProgram.OutOfMemory(),
            _ => ((GoException)GoProgram.Abandon($"the CLR threw {caught}")).Panic,
        };
        panic.Throws.Add(caught);
        if (GoHost.IsPresent && (!panic.IsGoexit || panic.Foreign is not null))
        {
            Goroutine.Current.NoteUnwinding(true, forGood: panic.IsGoexit);
        }
        return panic;
    }

    /// <summary>The lines that Go prints above the stack when nothing recovers.</summary>
    public override string ToString()
    {
        string earlier = Earlier is { IsGoexit: false } ? $"{Earlier}\t" : "";
        return $"{earlier}panic: {Go.PanicText(Value)}{(Recovered ? " [recovered]" : "")}\n";
    }

    internal GoAny Recover()
    {
        if (Recovered)
        {
            return default;
        }
        Recovered = true;
        Goroutine.Current.NoteUnwinding(false);
        return Value;
    }

    // A callback can dereference null too.
    private static bool IsFaultOfGoCode(Exception caught) =>
        caught is NullReferenceException or DivideByZeroException &&
        Array.TrueForAll(new StackTrace(caught).GetFrames(), frame =>
            frame.GetMethod()?.DeclaringType is not { } type || type.Namespace == "go" || type.Assembly == typeof(object).Assembly);
}

/// <summary>Carries a panic from one function with defers to the next, or out to a .NET caller.</summary>
public sealed class GoException(GoPanic panic) : Exception
{
    public GoPanic Panic { get; } = panic;

    public override string Message => Panic.IsGoexit ? "runtime.Goexit" : Panic.ToString().TrimEnd();
}
