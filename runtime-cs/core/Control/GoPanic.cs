using System;
using System.Collections.Generic;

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

    /// <summary>
    /// What an exception means in Go. One that means nothing is a fault in heddle or in a companion,
    /// which recover must not hide.
    /// </summary>
    public static GoPanic From(Exception caught)
    {
        GoPanic panic = caught switch
        {
            GoException thrown => thrown.Panic,
            NullReferenceException => GoErrors.NilDereference().Panic,
            DivideByZeroException => GoErrors.Runtime("integer divide by zero").Panic,
            OutOfMemoryException => throw GoProgram.OutOfMemory(),
            _ => GoProgram.Abandon($"the CLR threw {caught}").Panic,
        };
        panic.Throws.Add(caught);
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
        return Value;
    }
}

/// <summary>Carries a panic from one function with defers to the next, or out to a .NET caller.</summary>
public sealed class GoException(GoPanic panic) : Exception
{
    public GoPanic Panic { get; } = panic;

    public override string Message => Panic.IsGoexit ? "runtime.Goexit" : Panic.ToString().TrimEnd();
}
