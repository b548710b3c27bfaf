using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace go;

/// <summary>Makes the process a test host, before any Go code has run.</summary>
public static class TestHost
{
    /// <summary>Set in each copy of the program that converted code starts, whatever environment it is given.</summary>
    public const string AncestorVariable = "HEDDLE_ANCESTOR_EVENTS";

    private const string DescriptorVariable = "HEDDLE_EVENTS_FD";
    private const int DuplicateClosedOnExec = 1030;
    private const int LowestPrivateDescriptor = 200;
    private const long MainGoroutine = 1;

    // A character may be split between two writes.
    private static readonly Decoder Printed = Encoding.UTF8.GetDecoder();

    private static PosixSignalRegistration? quitting;

    public static bool IsAttached { get; private set; }

    /// <summary>The path at which a copy of this program finds the first host's channel; empty if there is none.</summary>
    public static string ChannelForChildren { get; private set; } = "";

    /// <summary>The native program that started this process, unless that is the dotnet command.</summary>
    public static string? Launcher => Path.GetFileNameWithoutExtension(Environment.ProcessPath) is "dotnet" ? null : Environment.ProcessPath;

    internal static string? Ancestor { get; private set; }

    public static bool HasJsonFlag { get; private set; }

    public static string ImportPath { get; private set; } = "";

    public static void Attach(string importPath, string defaultGodebug)
    {
        (IsAttached, ImportPath) = (true, importPath);
        GoProgram.DefaultGodebug = defaultGodebug;
        GoProgram.OnUnsupported = Abandon;
        quitting ??= PosixSignalRegistration.Create(PosixSignal.SIGQUIT, Quit);
        if (Environment.GetEnvironmentVariable(DescriptorVariable) is { Length: > 0 } number)
        {
            int given = int.Parse(number, CultureInfo.InvariantCulture);
            int channel = PrivateCopy(given);
            TestEvents.Open(channel, importPath);
            _ = given > 2 ? Close(given) : 0;
            _ = UnsetVariable(CString(DescriptorVariable));
            ChannelForChildren = $"/proc/{Environment.ProcessId}/fd/{channel}";
        }
        else if ((Environment.GetEnvironmentVariable(AncestorVariable) ?? ChannelBehindOtherPrograms()) is { } inherited)
        {
            Ancestor = ChannelForChildren = inherited;
            return;
        }
        else if (Array.IndexOf(Environment.GetCommandLineArgs(), "--json") > 0)
        {
            HasJsonFlag = true;
            TestEvents.Open(PrivateCopy(1), importPath);
            _ = Duplicate(2, 1); // so that a child process cannot write among the events
        }
        else
        {
            return;
        }
        GoProgram.OutputSink = Capture;
        GoProgram.OnCrash = BlameCurrentTest;
        GoProgram.OnCompanionCall = NoteCall;
        TestEvents.Send("start", null, "runtime", Environment.Version.ToString());
    }

    /// <summary>A saved stream has no exit status, so a bad one becomes its last verdict.</summary>
    public static void NoteExit(int status)
    {
        if (HasJsonFlag && (status & 0xFF) != 0 && TestEvents.HasPassed)
        {
            TestEvents.SendVerdict("fail", null, 0);
        }
    }

    internal static byte[] CString(string text) => Encoding.UTF8.GetBytes(text + "\0");

    // A copy that a test starts by way of another program, such as a shell, was given no variable.
    private static string? ChannelBehindOtherPrograms()
    {
        for (string process = ParentOf("self"); Launcher is not null && process != "0"; process = ParentOf(process))
        {
            string channel = $"/proc/{process}/fd/{LowestPrivateDescriptor}";
            if (File.Exists(channel) && new FileInfo($"/proc/{process}/exe").LinkTarget == Launcher)
            {
                return channel;
            }
        }
        return null;
    }

    private static string ParentOf(string process)
    {
        try
        {
            return File.ReadAllText($"/proc/{process}/stat").Split(')')[^1].Split(' ')[2];
        }
        catch (Exception gone) when (gone is IOException or UnauthorizedAccessException)
        {
            return "0";
        }
    }

    // Far above the descriptors that tests expect to be free, and out of reach of child processes.
    private static int PrivateCopy(int descriptor) => Control(descriptor, DuplicateClosedOnExec, LowestPrivateDescriptor) is >= 0 and var copy
        ? copy
        : throw GoProgram.Fatal($"descriptor {descriptor}, for the test events, is not open");

    private static void Abandon(string reason)
    {
        TestGaps.MarkUnsupported(reason);
        TestGaps.NoteStop(TestRecord.Current, "what is unsupported");
        if (Goroutine.Current.Id == MainGoroutine)
        {
            GoProgram.Exit(1); // in an initialiser or TestMain, which nothing can go on from
        }
        TestRecord.Current?.OnUnsupported();
    }

    private static bool Capture(int descriptor, ReadOnlySpan<byte> bytes)
    {
        lock (Printed)
        {
            char[] text = new char[Encoding.UTF8.GetMaxCharCount(bytes.Length)];
            TestEvents.SendOutput(TestRecord.Current, new string(text, 0, Printed.GetChars(bytes, text, flush: false)));
        }
        return true;
    }

    private static void BlameCurrentTest()
    {
        for (TestRecord? test = TestRecord.Current; test?.Name is not null; test = test.Parent)
        {
            TestEvents.SendVerdict("fail", test, 0);
        }
        NoteExit(2);
    }

    private static void NoteCall(string name)
    {
        if (TestRecord.Current is { Name: not null } test && test.IsFirst("called " + name))
        {
            TestEvents.Send("called", test, "name", name);
        }
    }

    private static void Quit(PosixSignalContext signal)
    {
        if (signal.Cancel)
        {
            return; // os/signal has taken it
        }
        GoProgram.WriteError("SIGQUIT: quit\n"u8);
        TestStacks.PrintAll();
        GoProgram.Exit(2);
    }

    // Go reads libc's environment, which .NET's own setter leaves alone.
    [DllImport("libc", EntryPoint = "unsetenv")]
    private static extern int UnsetVariable(byte[] name);

    [DllImport("libc", EntryPoint = "fcntl")]
    private static extern int Control(int descriptor, int command, int argument);

    [DllImport("libc", EntryPoint = "dup2")]
    private static extern int Duplicate(int from, int to);

    [DllImport("libc", EntryPoint = "close")]
    private static extern int Close(int descriptor);
}
