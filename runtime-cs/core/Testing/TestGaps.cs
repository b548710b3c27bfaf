using System;
using System.Collections.Generic;

namespace go;

/// <summary>Tells heddle what a waiver must answer for: what a test reached that is unsupported, where it failed, and whether it ran to its end.</summary>
public static class TestGaps
{
    private const string CountClass = "allocation-count:";

    /// <summary>Each line of a test file whose call is the last thing that its function does, as " x_test.go:12 ".</summary>
    public static string LastCalls { get; set; } = "";

    /// <summary>Whether something unsupported was reached with no event channel to say so.</summary>
    public static bool HasUnreported { get; private set; }

    /// <summary>Keeps the calling goroutine's test from counting as passed, and lets it go on.</summary>
    public static void MarkUnsupported(string reason)
    {
        List<GoFrame> frames = GoStack.Current();
        GoFrame? place = frames.Find(IsOfTestedPackage) ?? frames.Find(frame => frame.Function.Package != "testing");
        string report = $"heddle does not support this: {reason}\n{TestStacks.OfCaller(frames)}";
        TestRecord? test = TestRecord.Current;
        if (reason.StartsWith(CountClass, StringComparison.Ordinal))
        {
            test?.ExcuseNextStop();
        }
        if (!TestEvents.IsOpen)
        {
            HasUnreported = true;
            GoProgram.WriteError(((GoString)report).Span);
            // The test that started this process may take its failure for the one that it expected.
            TestEvents.SendToAncestor("unsupported", "in a child process: " + reason, place);
        }
        else if (test?.IsFirst($"unsupported {reason} {place?.File}:{place?.Line}") != false)
        {
            TestEvents.SendAt("unsupported", test, reason, place);
            TestEvents.SendOutput(test, report);
        }
    }

    /// <summary>For a true reading that may yet differ from Go's.</summary>
    public static void MarkUnsupportedIfFailed(string reason) => TestRecord.Current?.NoteDoubt(reason);

    public static void NoteFailure(TestRecord test)
    {
        if (TestEvents.IsOpen && TestRecord.Current?.TakeDoubt() is { } reason)
        {
            MarkUnsupported(reason);
        }
        if (TestEvents.IsOpen && test.CallSite() is var site && test.IsFirst($"failed {site?.File}:{site?.Line}"))
        {
            TestEvents.SendAt("failed", test, "", site);
        }
    }

    /// <summary>
    /// Whether FailNow or SkipNow is to end the test. One that follows an allocation count
    /// is probably about that count, which is no true one, so the rest of the test gets to run.
    /// </summary>
    public static bool Stops(TestRecord test, string method)
    {
        if (GoStack.Current().TrueForAll(frame => TestStacks.IsHosts(frame) || LastCalls.Contains($" {frame.File}:{frame.Line} ", StringComparison.Ordinal)))
        {
            return true;
        }
        if (method == "FailNow" && test.Owner == Goroutine.Current && (test.TakeExcuse() || (MayGoOn(test) && test.IsFirst("went on"))))
        {
            return false;
        }
        GoFrame? site = test.CallSite();
        NoteStop(test, $"{method} at {site?.File}:{site?.Line}");
        return true;
    }

    internal static void NoteStop(TestRecord? test, string cause) => TestEvents.Send("stopped", test, "reason", cause);

    // heddle names the tests whose waivers are for what Go does not promise.
    private static bool MayGoOn(TestRecord test) => Array.Exists(
        Environment.GetEnvironmentVariable("HEDDLE_GO_ON")?.Split(' ', StringSplitOptions.RemoveEmptyEntries) ?? [],
        waived => $"{test.Name}/".StartsWith(waived + "/", StringComparison.Ordinal));

    private static bool IsOfTestedPackage(GoFrame frame) =>
        frame.Function.Package == TestHost.ImportPath || frame.File.EndsWith("_test.go", StringComparison.Ordinal);
}
