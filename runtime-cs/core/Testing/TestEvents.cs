using System;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace go;

/// <summary>
/// The host's channel of JSON events, which doc/protocols.md describes. It writes the lines itself,
/// because loading System.Text.Json would take longer than most packages' tests.
/// </summary>
public static unsafe class TestEvents
{
    private const int Interrupted = 4;
    private const int OutputPiece = 1 << 20; // escaped, it still fits in heddle's limit for an event
    private const int AppendWithoutWaiting = 0x80c01; // O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC

    private static readonly Lock Writing = new();
    private static int descriptor = -1;
    private static string package = "";

    public static bool IsOpen => descriptor >= 0;

    /// <summary>Whether the package's latest verdict is a pass.</summary>
    public static bool HasPassed { get; private set; }

    /// <summary>Sends an event whose other fields are given as names and values in turn.</summary>
    public static void Send(string action, TestRecord? test, params ReadOnlySpan<string> fields)
    {
        StringBuilder line = Begin(action, test);
        for (int i = 0; i < fields.Length; i += 2)
        {
            AppendField(line, fields[i], fields[i + 1]);
        }
        End(line);
    }

    public static void SendVerdict(string action, TestRecord? test, double seconds)
    {
        HasPassed = test?.Name is null ? action == "pass" : HasPassed;
        End(Begin(action, test).Append(",\"elapsed\":").Append(seconds.ToString("F6", CultureInfo.InvariantCulture)));
    }

    public static void SendOutput(TestRecord? test, string text, string file = "", long line = 0)
    {
        for (int start = 0, end; start < text.Length; start = end)
        {
            end = start + Math.Min(text.Length - start, OutputPiece);
            end += end < text.Length && char.IsLowSurrogate(text[end]) ? 1 : 0;
            StringBuilder json = AppendField(Begin("output", test), "output", text[start..end]);
            End(file == "" ? json : AppendField(json, "file", file).Append(",\"line\":").Append(line));
        }
    }

    internal static void SendAt(string action, TestRecord? test, string reason, GoFrame? place) => End(BeginAt(action, test, reason, place));

    /// <summary>Sends an event down the channel of the host that started this process, if there is one and it is still there.</summary>
    internal static void SendToAncestor(string action, string reason, GoFrame? place)
    {
        byte[] line = Encoding.UTF8.GetBytes(BeginAt(action, null, reason, place).Append("}\n").ToString());
        if (TestHost.Ancestor is { Length: > 0 } path && OpenPath(TestHost.CString(path), AppendWithoutWaiting) is >= 0 and var channel)
        {
            fixed (byte* start = line)
            {
                _ = Write(channel, start, line.Length);
            }
        }
    }

    internal static void Open(int channel, string importPath) => (descriptor, package) = (channel, importPath);

    private static StringBuilder Begin(string action, TestRecord? test)
    {
        StringBuilder line = AppendField(new StringBuilder("{\"action\":\"").Append(action).Append('"'), "package", package);
        return test?.Name is { } name ? AppendField(line, "test", name) : line;
    }

    private static StringBuilder BeginAt(string action, TestRecord? test, string reason, GoFrame? place)
    {
        StringBuilder line = AppendField(Begin(action, test), "reason", reason);
        return place is null ? line : AppendField(line, "file", place.File).Append(",\"line\":").Append(place.Line);
    }

    private static StringBuilder AppendField(StringBuilder line, string name, string value)
    {
        line.Append(",\"").Append(name).Append("\":\"");
        foreach (char character in value)
        {
            _ = character switch
            {
                '"' or '\\' => line.Append('\\').Append(character),
                '\n' => line.Append("\\n"),
                < ' ' => line.Append("\\u").Append(((int)character).ToString("x4", CultureInfo.InvariantCulture)),
                _ => line.Append(character),
            };
        }
        return line.Append('"');
    }

    private static void End(StringBuilder line)
    {
        if (!IsOpen)
        {
            return;
        }
        byte[] bytes = Encoding.UTF8.GetBytes(line.Append("}\n").ToString());
        lock (Writing)
        {
            fixed (byte* start = bytes)
            {
                for (nint done = 0; done < bytes.Length;)
                {
                    nint written = Write(descriptor, start + done, bytes.Length - done);
                    if (written < 0 && Marshal.GetLastPInvokeError() != Interrupted)
                    {
                        // A lost event could be a failure, and nobody is left to read the rest.
                        GoProgram.Exit(2);
                    }
                    done += Math.Max(written, 0);
                }
            }
        }
    }

    [DllImport("libc", EntryPoint = "open")]
    private static extern int OpenPath(byte[] path, int flags);

    [DllImport("libc", EntryPoint = "write", SetLastError = true)]
    private static extern nint Write(int descriptor, byte* bytes, nint count);
}
