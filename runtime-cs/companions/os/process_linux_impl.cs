using System.Runtime.InteropServices;

namespace go;

public static partial class os_package
{
    /// <summary>Set while os/signal is asked to catch or ignore SIGPIPE.</summary>
    public static bool SurvivesBrokenPipe { get; set; }

    public static partial GoString programPath() => runtime_package.ProgramPath;

    public static partial void sigpipe()
    {
        const int BrokenPipeSignal = 13;
        if (!SurvivesBrokenPipe && !GoHost.IsPresent)
        {
            DieOf(BrokenPipeSignal);
        }
    }

    public static void DieOf(int signal)
    {
        _ = SetSignalAction(signal, 0);
        _ = RaiseSignal(signal);
    }

    [DllImport("libc", EntryPoint = "signal")]
    public static extern nint SetSignalAction(int signal, nint action);

    [DllImport("libc", EntryPoint = "raise")]
    private static extern int RaiseSignal(int signal);
}
