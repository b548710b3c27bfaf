using System;
using System.Collections.Generic;
using System.Reflection;
using System.Text;

namespace go;

public static partial class runtime_package
{
    public static partial (ulong, GoString, long, bool) Caller(long skip)
    {
        List<GoFrame> frames = CallersOfRuntime();
        if (skip < 0 || skip >= frames.Count)
        {
            return default;
        }
        GoFrame frame = frames[(int)skip];
        return (CodeRange.Counter(frame), SourcePath(frame), frame.Reported.Line, true);
    }

    public static partial long Callers(long skip, GoSlice<ulong> pc)
    {
        List<GoFrame> frames = [RuntimeFrame("Callers"), .. CallersOfRuntime()];
        int count = (int)Math.Clamp(frames.Count - skip, 0, pc.Len);
        for (int i = 0; i < count; i++)
        {
            pc[i] = CodeRange.Counter(frames[(int)skip + i]) + 1;
        }
        return count;
    }

    public static partial long Stack(GoSlice<byte> buf, bool all)
    {
        var text = new StringBuilder();
        Describe(text, Goroutine.Current, "running", CallersOfRuntime()[..^1]);
        Goroutine[] others = all ? Goroutine.All() : [];
        Array.Sort(others, (a, b) => a.Id.CompareTo(b.Id));
        foreach (Goroutine other in others)
        {
            if (other != Goroutine.Current)
            {
                // The CLR shows only a thread's own stack, so only a parked goroutine can be asked.
                Describe(text.Append('\n'), other, other.WaitReason ?? "runnable", other.ParkedStack() ?? [RuntimeFrame("unknown")]);
            }
        }
        return Go.Copy(buf, Go.View(text.ToString()));
    }

    // Package reflect gives the address of a function's name as its code pointer.
    public static partial GoPtr findFunction(ulong pc) =>
        new(GoAddress.TryFind(pc, out GoPtr code) && code.Owner is GoCode function ? CodeRange.Named(function.Name) : CodeRange.Holding(pc), 0);

    public static partial GoString functionName(GoPtr f) => ((CodeRange)f.Owner!).Name;

    public static partial ulong functionEntry(GoPtr f) => ((CodeRange)f.Owner!).Entry;

    public static partial (GoString, long) functionLine(GoPtr f, ulong pc) => ((CodeRange)f.Owner!).LineAt(pc);

    /// <summary>Converted code names no folder. Tests start in their package's, and other packages appear as under -trimpath.</summary>
    public static string SourcePath(GoFrame frame)
    {
        string package = frame.Function.Package;
        string standard = $"{GOROOT()}/src/{package}";
        string folder = frame.Method?.DeclaringType?.Assembly == Assembly.GetEntryAssembly() && System.IO.File.Exists($"{GoProgram.StartingFolder}/{frame.File}")
            ? GoProgram.StartingFolder
            : System.IO.Directory.Exists(standard) ? standard : package;
        return System.IO.Path.Combine(folder, frame.Reported.File);
    }

    private static void Describe(StringBuilder text, Goroutine goroutine, string state, List<GoFrame> frames)
    {
        text.Append($"goroutine {goroutine.Id} [{state}]:\n");
        foreach (GoFrame frame in frames)
        {
            string name = frame.Function.FullName;
            text.Append($"{(name == "runtime.gopanic" ? "panic" : name)}(...)\n\t{SourcePath(frame)}:{frame.Reported.Line}\n");
        }
    }

    private static GoFrame RuntimeFrame(string name) => new(new GoFuncAttribute("runtime", name), "proc.go", 0, null);

    private static List<GoFrame> CallersOfRuntime()
    {
        List<GoFrame> frames = GoStack.Current();
        if (frames is [{ Function: { Package: "runtime", Name: nameof(Caller) or nameof(Callers) or nameof(Stack) } }, ..])
        {
            frames.RemoveAt(0);
        }
        if (frames.FindLastIndex(frame => frame.Function is { Package: "testing", Name: "tRunner" }) is >= 0 and var runner)
        {
            frames.RemoveRange(runner + 1, frames.Count - runner - 1); // in Go, a test's goroutine starts there
        }
        if (frames is [.., { Function.FullName: "main.main" }])
        {
            frames.Add(RuntimeFrame("main"));
        }
        frames.Add(RuntimeFrame("goexit"));
        return frames;
    }

    /// <summary>The program counters of one function: a few for each line that a stack has shown.</summary>
    private sealed class CodeRange(string name, ulong entry)
    {
        private const int RangeBits = 20;
        private const int CountersPerLine = 4;

        private static readonly List<CodeRange> All = [];
        private static readonly Dictionary<string, CodeRange> ByName = [];

        private readonly List<GoFrame> lines = [];

        public GoString Name { get; } = name;

        public ulong Entry => entry;

        public static CodeRange Named(string name)
        {
            lock (All)
            {
                if (!ByName.TryGetValue(name, out CodeRange? range))
                {
                    All.Add(ByName[name] = range = new CodeRange(name, (ulong)(All.Count + 1) << RangeBits));
                }
                return range;
            }
        }

        public static CodeRange? Holding(ulong pc)
        {
            lock (All)
            {
                ulong index = (pc >> RangeBits) - 1;
                return index < (ulong)All.Count ? All[(int)index] : null;
            }
        }

        /// <summary>The counter is in the middle of its line's, since callers add and subtract one.</summary>
        public static ulong Counter(GoFrame frame)
        {
            lock (All)
            {
                CodeRange range = Named(frame.Function.FullName);
                int index = range.lines.FindIndex(line => line.Line == frame.Line && line.File == frame.File);
                if (index < 0)
                {
                    index = range.lines.Count;
                    range.lines.Add(frame);
                }
                return range.Entry + (ulong)((index + 1) * CountersPerLine) + 1;
            }
        }

        public (GoString, long) LineAt(ulong pc)
        {
            lock (All)
            {
                ulong index = ((pc - entry) / CountersPerLine) - 1;
                return index < (ulong)lines.Count
                    ? (SourcePath(lines[(int)index]), lines[(int)index].Reported.Line)
                    : Go.Unsupported<(GoString, long)>("the file and line of a function value");
            }
        }
    }
}
