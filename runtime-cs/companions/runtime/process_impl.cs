using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class runtime_package
{
    /// <summary>What stands for the program's executable file: its assembly, which syscall knows how to start.</summary>
    public static string ProgramPath => System.Reflection.Assembly.GetEntryAssembly()?.Location ?? Environment.ProcessPath!;

    /// <summary>Carries argv[0] to a copy of this program, past the dotnet command.</summary>
    public const string NameVariable = "HEDDLE_ARGV0";

    private const string AuxiliaryVectorFile = "/proc/self/auxv";

    public static partial bool hasHost() => GoHost.IsPresent;

    public static partial GoSlice<GoString> startingEnvironment() => GoSlice.Of(GoHost.IsPresent ? HostEnvironment() : OwnEnvironment());

    private static GoString[] HostEnvironment() =>
        [.. Environment.GetEnvironmentVariables().Cast<DictionaryEntry>().Select(entry => (GoString)$"{entry.Key}={entry.Value}")];

    // .NET's own view has lost the order, and any bytes that are not UTF-8.
    private static GoString[] OwnEnvironment()
    {
        var entries = new List<GoString>();
        (GoString name, GoString ancestor, GoString seed) = (NameVariable + "=", TestHost.AncestorVariable + "=", GoMapOrder.SeedVariable + "=");
        for (byte** next = *(byte***)NativeLibrary.GetExport(NativeLibrary.GetMainProgramHandle(), "environ"); *next != null; next++)
        {
            ReadOnlySpan<byte> entry = MemoryMarshal.CreateReadOnlySpanFromNullTerminated(*next);
            if (!entry.StartsWith(name.Span) && !entry.StartsWith(ancestor.Span) && !entry.StartsWith(seed.Span))
            {
                entries.Add(GoString.Copy(entry));
            }
        }
        return [.. entries];
    }

    public static partial GoString defaultGodebug() => GoProgram.DefaultGodebug;

    public static partial GoSlice<GoString> arguments()
    {
        var all = new GoString[GoProgram.Arguments.Length + 1];
        all[0] = Environment.GetEnvironmentVariable(NameVariable) ?? ProgramPath;
        for (int i = 1; i < all.Length; i++)
        {
            all[i] = GoProgram.Arguments[i - 1];
        }
        return GoSlice.Of(all);
    }

    public static partial void exit(long status)
    {
        TestHost.NoteExit((int)status);
        GoProgram.Exit((int)status);
    }

    public static partial void fatal(GoString cause) => throw GoProgram.Fatal(cause.ToString());

    public static partial void unsupported(GoString what) => throw GoProgram.Abandon(what.ToString());

    public static partial GoString auxiliaryVector() =>
        System.IO.File.Exists(AuxiliaryVectorFile) ? GoString.Copy(System.IO.File.ReadAllBytes(AuxiliaryVectorFile)) : default;

    public static partial long nanotime() => GoClock.Now;

    public static partial ulong rand()
    {
        ulong bits = 0;
        Random.Shared.NextBytes(new Span<byte>(&bits, sizeof(ulong)));
        return bits;
    }

    public static partial void setErrorMakers(Func<GoString, GoAny> assertion, Func<GoAny> nilPanic)
    {
        GoErrors.MakeAssertionError = assertion;
        GoErrors.MakeNilPanicError = nilPanic;
    }
}
