using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace go;

/// <summary>What the CLR's side of the host knows of a test. Every goroutine that the test starts points to it.</summary>
public sealed class TestRecord
{
    // A loop that only FailNow ends must still end.
    private const int MostExcuses = 1000;

    private readonly HashSet<string> helpers = [];
    private readonly HashSet<string> reported = [];
    private readonly List<GoFrame>? origin;
    private string? doubt;
    private bool hasExcuse;
    private int excusesTaken;

    /// <summary>A record with no name reports as the test that makes it, if any.</summary>
    public TestRecord(string? name, TestRecord? parent, Action onUnsupported)
    {
        Parent = parent ?? Current;
        Name = name ?? Parent?.Name;
        OnUnsupported = onUnsupported;
        // Reading a stack loads the debugging libraries, and no line above a top-level test is the user's.
        origin = Parent?.Name is null ? null : GoStack.Current();
    }

    public static TestRecord? Current => (TestRecord?)Goroutine.Current.Test;

    public string? Name { get; }

    public TestRecord? Parent { get; }

    public Action OnUnsupported { get; }

    /// <summary>The goroutine that runs the test's function.</summary>
    public Goroutine? Owner { get; private set; }

    /// <summary>Where the cleanup that is running was registered.</summary>
    public List<GoFrame>? CleanupOrigin { get; set; }

    internal TestVigil? Vigil { get; set; }

    public void Enter()
    {
        Owner = Goroutine.Current;
        Owner.Test = this;
    }

    public void MarkCallerAsHelper()
    {
        foreach (StackFrame frame in new StackTrace().GetFrames())
        {
            if (frame.GetMethod() is { } method && GoFuncAttribute.Of(method) is { Package: not "testing", Wraps: false } function)
            {
                AddTo(helpers, function.FullName);
                return;
            }
        }
    }

    /// <summary>
    /// The line that a log entry names. If every caller is a helper, the search goes on
    /// where the cleanup was registered, and then where each subtest was started.
    /// </summary>
    public GoFrame? CallSite()
    {
        GoFrame? last = null;
        TestRecord? test = Current;
        if (FindCaller(GoStack.Current(), ref last) || test?.Owner != Goroutine.Current || FindCaller(test.CleanupOrigin, ref last))
        {
            return last;
        }
        while (test?.Parent is not null && !test.Parent.FindCaller(test.origin, ref last))
        {
            test = test.Parent;
        }
        return last;
    }

    internal bool IsFirst(string report) => AddTo(reported, report);

    internal void ExcuseNextStop() => Volatile.Write(ref hasExcuse, true);

    internal void NoteDoubt(string reason) => Volatile.Write(ref doubt, reason);

    internal string? TakeDoubt() => Interlocked.Exchange(ref doubt, null);

    internal bool TakeExcuse() => Interlocked.Exchange(ref hasExcuse, false) && excusesTaken++ < MostExcuses;

    private static bool AddTo(HashSet<string> set, string member)
    {
        lock (set)
        {
            return set.Add(member);
        }
    }

    // Looks at the user's frames between two runs of the host's own.
    private bool FindCaller(List<GoFrame>? frames, ref GoFrame? last)
    {
        bool leftHost = false;
        foreach (GoFrame frame in frames ?? [])
        {
            if (frame.Function.Package is "testing" && leftHost)
            {
                break;
            }
            if (frame.Function.Package is "testing" or "runtime" or "reflect")
            {
                continue;
            }
            (leftHost, last) = (true, frame);
            lock (helpers)
            {
                if (!helpers.Contains(frame.Function.FullName))
                {
                    return true;
                }
            }
        }
        return false;
    }
}
