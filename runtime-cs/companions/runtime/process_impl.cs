using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class runtime_package
{
    public static string AssemblyPath => System.Reflection.Assembly.GetEntryAssembly()?.Location ?? Environment.ProcessPath!;

    /// <summary>The program's executable file: its launcher, or failing that its assembly, which only syscall knows how to start.</summary>
    public static string ProgramPath => Environment.GetEnvironmentVariable(PathVariable) ?? TestHost.Launcher ?? AssemblyPath;

    /// <summary>Carries argv[0] to a copy of this program, past the dotnet command.</summary>
    public const string NameVariable = "HEDDLE_ARGV0";

    /// <summary>Carries <see cref="ProgramPath"/> likewise.</summary>
    public const string PathVariable = "HEDDLE_EXECUTABLE";

    private const string AuxiliaryVectorFile = "/proc/self/auxv";

    public static partial bool hasHost() => GoHost.IsPresent;

    public static partial GoSlice<GoString> startingEnvironment() => GoSlice.Of(GoHost.IsPresent ? HostEnvironment() : OwnEnvironment());

    private static GoString[] HostEnvironment() =>
        [.. Environment.GetEnvironmentVariables().Cast<DictionaryEntry>().Select(entry => (GoString)$"{entry.Key}={entry.Value}")];

    // .NET's own view has lost the order, and any bytes that are not UTF-8.
    private static GoString[] OwnEnvironment()
    {
        var entries = new List<GoString>();
        string[] hidden = [NameVariable, PathVariable, TestHost.AncestorVariable, GoMapOrder.SeedVariable];
        for (byte** next = *(byte***)NativeLibrary.GetExport(NativeLibrary.GetMainProgramHandle(), "environ"); *next != null; next++)
        {
            GoString entry = GoString.Copy(MemoryMarshal.CreateReadOnlySpanFromNullTerminated(*next));
            if (Array.IndexOf(hidden, entry.ToString().Split('=')[0]) < 0)
            {
                entries.Add(entry);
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
