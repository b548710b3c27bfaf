using System;

namespace go;

/// <summary>
/// Notices a test that waits for an object to be freed, in a loop of collections. A frame of the CLR's can hold an object
/// that Go's would not, and the wait would then take the rest of the package's tests down with it.
/// </summary>
public sealed class TestVigil
{
    private const long LongestWait = 20_000_000_000; // nanoseconds
    private const int LeastCollections = 20;
    private const long IdleBytes = 4096; // a timer and a select allocate less

    private long since;
    private long allocated;
    private int collections;

    private static TestRecord? OwnTest => TestHost.IsAttached && TestRecord.Current is { } test && test.Owner == Goroutine.Current ? test : null;

    /// <summary>The caller has set a finalizer or a cleanup.</summary>
    public static void NoteWatch() => OwnTest?.Vigil ??= new TestVigil();

    /// <summary>The caller has forced a collection. It does not return if that is all that its test has long been doing.</summary>
    public static void NoteCollection()
    {
        if (OwnTest?.Vigil?.IsInVain() == true)
        {
            throw GoProgram.Abandon("collector-liveness: the test has waited 20 s for the collector to free an object, which the CLR still holds");
        }
    }

    private bool IsInVain()
    {
        long now = GC.GetAllocatedBytesForCurrentThread();
        if (collections == 0 || now - allocated > IdleBytes)
        {
            (since, collections) = (GoClock.Now, 0);
        }
        allocated = now;
        return ++collections > LeastCollections && GoClock.Now - since > LongestWait;
    }
}
