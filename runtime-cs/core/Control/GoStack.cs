using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Text;

namespace go;

/// <summary>Reads the Go frames out of the CLR's stacks.</summary>
public static class GoStack
{
    /// <summary>The calling goroutine's frames, innermost first. Those of a panic under way are still among them, as in Go.</summary>
    public static List<GoFrame> Current()
    {
        var frames = new List<GoFrame>();
        GoUnwinding? unwinding = Goroutine.Current.Unwinding;
        bool alreadyListed = false;
        foreach (StackFrame frame in new StackTrace(fNeedFileInfo: true).GetFrames())
        {
            if (IsDeferredCall(frame) && unwinding is not null)
            {
                alreadyListed = unwinding.Panic is not null;
                frames.AddRange(unwinding.Panic is null ? [] : Of(unwinding.Panic));
                unwinding = unwinding.Outer;
            }
            else if (Describe(frame) is { } described)
            {
                frames.AddRange(alreadyListed ? [] : [described]);
                alreadyListed = false;
            }
        }
        return frames;
    }

    /// <summary>The frames that a panic has left so far, down to the function that holds it now.</summary>
    public static List<GoFrame> Of(GoPanic panic)
    {
        List<GoFrame> frames = [new(new GoFuncAttribute("runtime", panic.IsGoexit ? "Goexit" : "gopanic"), "panic.go", 0, null)];
        GoPanic? earlier = panic.Earlier;
        for (int i = 0; i < panic.Throws.Count; i++)
        {
            // A later throw starts in the function that caught the one before.
            bool alreadyListed = i > 0;
            foreach (StackFrame frame in new StackTrace(panic.Throws[i], fNeedFileInfo: true).GetFrames())
            {
                if (IsDeferredCall(frame) && earlier is not null)
                {
                    // A deferred call raised this panic, on top of the frames of the one before.
                    frames.AddRange(Of(earlier));
                    earlier = null;
                }
                else if (Describe(frame) is { } described)
                {
                    frames.AddRange(alreadyListed && described.Method == frames[^1].Method ? [] : [described]);
                    alreadyListed = false;
                }
            }
        }
        return frames;
    }

    public static string Format(IEnumerable<GoFrame> frames)
    {
        var text = new StringBuilder();
        foreach (GoFrame frame in frames)
        {
            text.Append($"{frame.Function.FullName}(...)\n\t{frame.Function.Package}/{frame.File}:{frame.Line}");
            text.Append(frame.Method is null ? "\n" : $" (C# {frame.InCSharp})\n");
        }
        return text.ToString();
    }

    internal static int FunctionsAboveDeferredCall()
    {
        int count = 0;
        foreach (StackFrame frame in new StackTrace().GetFrames())
        {
            if (IsDeferredCall(frame))
            {
                break;
            }

            // What reflect puts between a function value and its code is a wrapper in Go.
            count += Describe(frame)?.Function is null or { Package: "reflect", Name: not ("Value.Call" or "Value.CallSlice") } ? 0 : 1;
        }
        return count;
    }

    private static bool IsDeferredCall(StackFrame frame) =>
        frame.GetMethod() is { Name: nameof(GoDefers.CallWhileUnwinding) } method && method.DeclaringType == typeof(GoDefers);

    private static GoFrame? Describe(StackFrame frame)
    {
        if (frame.GetMethod() is not { } method || GoFuncAttribute.Of(method) is not { Wraps: false } function)
        {
            return null;
        }
        (string path, int number) = (frame.GetFileName() ?? "?", frame.GetFileLineNumber());
        (string file, int line) = GoLineTable.Find(method.Module.Assembly, path, number) ?? (Path.GetFileName(path), number);
        return new GoFrame(function, file, line, method) { InCSharp = $"{Path.GetFileName(path)}:{number}" };
    }
}
