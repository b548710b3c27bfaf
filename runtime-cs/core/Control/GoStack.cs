using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace go;

/// <summary>Marks a method as a Go function, under the name that Go's stacks give it.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class GoFuncAttribute(string package, string name, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) : Attribute
{
    public string Package { get; } = package;

    public string Name { get; } = name;

    /// <summary>Whether it only forwards to another function, so that stacks leave it out.</summary>
    public bool Wraps { get; set; }

    /// <summary>A dot in the path's last element is escaped, so that the first dot after it ends the path.</summary>
    public string FullName
    {
        get
        {
            int last = Package.LastIndexOf('/') + 1;
            return $"{Package[..last]}{Package[last..].Replace(".", "%2e")}.{Name}";
        }
    }

    /// <summary>
    /// The first C# statement that a Go line became. The #line directives leave the CLR only Go's lines, so this
    /// reads the converted folder; for a method that is not there, it gives where the method starts.
    /// </summary>
    public string CSharpPosition(int goLine)
    {
        string path = Path.Join(Environment.GetEnvironmentVariable("HEDDLE_CONVERTED_DIR"), Path.GetFileName(file));
        string[] text = File.Exists(path) ? File.ReadAllLines(path) : [];
        bool isThisMethod = line <= text.Length && text[line - 1].Contains($"GoFunc(\"{Package}\", \"{Name}\")", StringComparison.Ordinal);
        int found = line + 1;
        for (int i = line; isThisMethod && i < text.Length && text[i] != "#line default"; i++)
        {
            if ($"{text[i]} ".StartsWith($"#line {goLine} ", StringComparison.Ordinal))
            {
                found = i + 2;
                break;
            }
        }
        return $"{Path.GetFileName(file)}:{found}";
    }
}

/// <summary>One call on a stack. File is the base name of a Go file of the function's package.</summary>
public sealed record GoFrame(GoFuncAttribute Function, string File, int Line, MethodBase? Method)
{
    /// <summary>Where Go code is told that the frame is, which a //line directive can change.</summary>
    public (string File, int Line) Reported =>
        Method?.GetCustomAttributes<GoLineDirectiveAttribute>().Where(directive => directive.From <= Line).MaxBy(directive => directive.From) is { } found
            ? (found.File, found.Line + Line - found.From)
            : (File, Line);
}

/// <summary>From this line of its Go file on, a //line directive puts the function at another place.</summary>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public sealed class GoLineDirectiveAttribute(int from, string file, int line) : Attribute
{
    public int From { get; } = from;

    public string File { get; } = file;

    public int Line { get; } = line;
}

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
            text.Append(frame.Method is null ? "\n" : $" (C# {frame.Function.CSharpPosition(frame.Line)})\n");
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

    private static GoFrame? Describe(StackFrame frame) =>
        frame.GetMethod() is { } method && method.GetCustomAttribute<GoFuncAttribute>() is { Wraps: false } function
            ? new GoFrame(function, Path.GetFileName(frame.GetFileName()) ?? "?", frame.GetFileLineNumber(), method)
            : null;
}
