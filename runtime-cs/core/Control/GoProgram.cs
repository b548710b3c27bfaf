using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Threading;

namespace go;

/// <summary>Takes over what converted code writes to descriptor 1 or 2. Returns false to let it through.</summary>
public delegate bool GoOutputSink(int descriptor, ReadOnlySpan<byte> bytes);

/// <summary>The start and end of a converted program, and the points where a test host steps in.</summary>
public static unsafe class GoProgram
{
    internal const int FailureStatus = 2;

    private static readonly Lock Dying = new();

    /// <summary>The command line, without the program's name.</summary>
    public static string[] Arguments { get; private set; } = [];

    /// <summary>The working folder before the program could change it.</summary>
    public static string StartingFolder { get; private set; } = "";

    /// <summary>The GODEBUG settings that the go command would build into the program.</summary>
    public static string DefaultGodebug { get; set; } = "";

    public static GoOutputSink? OutputSink { get; set; }

    /// <summary>Told why a goroutine cannot go on, before it ends as by Goexit. With none, the program ends.</summary>
    public static Action<string>? OnUnsupported { get; set; }

    /// <summary>Told the Go name of each companion-backed function of the package under test as it is called.</summary>
    public static Action<string>? OnCompanionCall { get; set; }

    /// <summary>Told of a fatal error or a panic that nothing recovered, on its goroutine, before it is printed and the program ends.</summary>
    public static Action? OnCrash { get; set; }

    public static void Run(string[] arguments, Action main)
    {
        Arguments = arguments;
        StartingFolder = System.IO.Directory.Exists(".") ? WorkingFolder() : "";
        AppContext.SetData("GCHeapHardLimitPercent", 90UL); // takes effect only in OutOfMemory
        GoType.CheckLayoutAssumptions();
        Goroutine.Start(() =>
        {
            main();
            Exit(0);
        });
        Thread.Sleep(Timeout.Infinite);
    }

    /// <summary>Ends a converted program at once, as Go does: no finalizer or other thread is waited for.</summary>
    [DoesNotReturn]
    public static void Exit(int status)
    {
        if (!GoHost.IsPresent)
        {
            ExitAtOnce(status);
        }
        throw new GoExitException(status);
    }

    /// <summary>Go's fatal error, which nothing can recover. Callers throw the result, though it returns only in a host.</summary>
    public static Exception Fatal(string cause)
    {
        if (GoHost.IsPresent)
        {
            return new GoFatalException("fatal error: " + cause);
        }
        OnCrash?.Invoke();
        return FatalForAll(cause);
    }

    /// <summary>A fatal error that is no one goroutine's doing.</summary>
    public static Exception FatalForAll(string cause)
    {
        Die($"fatal error: {cause}\n", GoStack.Format(GoStack.Current()));
        return new InvalidOperationException(cause);
    }

    /// <summary>Raises the heap's limit, since the report needs memory too, and makes it.</summary>
    public static Exception OutOfMemory()
    {
        GC.RefreshMemoryLimit();
        return Fatal("out of memory");
    }

    /// <summary>The exception that ends a goroutine which reached something that heddle cannot do.</summary>
    public static Exception Abandon(string reason)
    {
        if (GoHost.IsPresent)
        {
            return new GoUnsupportedException(reason);
        }
        (OnUnsupported ?? throw Fatal("heddle does not support " + reason))(reason);
        return new GoException(new GoPanic(default, isGoexit: true));
    }

    public static void WriteError(ReadOnlySpan<byte> bytes)
    {
        if (OutputSink?.Invoke(2, bytes) == true)
        {
            return;
        }
        if (GoHost.IsPresent)
        {
            using System.IO.Stream error = Console.OpenStandardError();
            error.Write(bytes);
            return;
        }
        fixed (byte* start = bytes)
        {
            for (nint done = 0, written = 0; done < bytes.Length && written >= 0; done += written)
            {
                written = Write(2, start + done, bytes.Length - done);
            }
        }
    }

    internal static void Crash(GoPanic panic)
    {
        OnCrash?.Invoke();
        Die(panic.ToString(), GoStack.Format(GoStack.Of(panic)));
    }

    private static void Die(string heading, string stack)
    {
        lock (Dying)
        {
            WriteError(((GoString)$"{heading}\ngoroutine {Goroutine.Current.Id} [running]:\n{stack}").Span);
            Exit(FailureStatus);
        }
    }

    // As the go command has it: by way of any link that PWD goes through.
    private static string WorkingFolder() =>
        Environment.GetEnvironmentVariable("PWD") is ['/', ..] named && RealPath(TestHost.CString(named), 0) == Environment.CurrentDirectory
            ? named
            : Environment.CurrentDirectory;

    [DllImport("libc", EntryPoint = "realpath", CharSet = CharSet.Ansi)]
    private static extern string? RealPath(byte[] path, nint buffer);

    [DllImport("libc", EntryPoint = "_exit")]
    private static extern void ExitAtOnce(int status);

    [DllImport("libc", EntryPoint = "write")]
    private static extern nint Write(int descriptor, byte* bytes, nint count);
}
