using System;
using System.Collections.Generic;

namespace go;

/// <summary>The stacks that the host prints when a test panics or hangs.</summary>
public static class TestStacks
{
    /// <summary>Called while the panic's frames are still on the stack, under the host's own.</summary>
    public static string OfPanic(GoAny value) => $"panic: {Go.PanicText(value)}\n\n{OfCaller(GoStack.Current())}";

    /// <summary>The calling goroutine's frames, without the host's own above and below them.</summary>
    public static string OfCaller(List<GoFrame> frames) =>
        $"goroutine {Goroutine.Current.Id} [running]:\n{FormatUsersPart(frames[Math.Max(frames.FindIndex(frame => frame.Function.Package != "testing"), 0)..])}";

    /// <summary>Each stack goes to the log of the test that its goroutine belongs to.</summary>
    public static void PrintAll()
    {
        Goroutine[] all = Goroutine.All();
        Array.Sort(all, (a, b) => a.Id.CompareTo(b.Id));
        foreach (Goroutine goroutine in all)
        {
            List<GoFrame>? frames = goroutine.ParkedStack();
            if (goroutine == Goroutine.Current || frames?.TrueForAll(IsHosts) == true)
            {
                continue;
            }
            string heading = $"\ngoroutine {goroutine.Id} [{goroutine.WaitReason ?? "running"}]:\n";
            string text = heading + (frames is not null
                ? FormatUsersPart(frames)
                : "\tthe CLR cannot read the stack of a goroutine that is running or in a system call\n");
            if (TestEvents.IsOpen)
            {
                TestEvents.SendOutput((TestRecord?)goroutine.Test, text);
            }
            else
            {
                GoProgram.WriteError(((GoString)text).Span);
            }
        }
    }

    internal static bool IsHosts(GoFrame frame) =>
        frame.Function.Package is "testing" or "internal/heddle/testmain" || frame.File == "go2cs_test_host.go";

    private static string FormatUsersPart(List<GoFrame> frames) => GoStack.Format(frames[..(frames.FindLastIndex(frame => !IsHosts(frame)) + 1)]);
}
