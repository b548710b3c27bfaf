using System;
using System.IO;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class syscall_package
{
    public static partial (GoString, GoString) launcherOf(GoPtr<byte> path, GoPtr<byte> dir)
    {
        string program = runtime_package.ProgramPath;
        string named = Path.Combine(dir == GoNil.nil ? "" : textAt(dir).ToString(), textAt(path).ToString());
        // .NET's own path is in the shared framework: <root>/shared/Microsoft.NETCore.App/<version>/.
        string launcher = Path.GetFullPath(RuntimeEnvironment.GetRuntimeDirectory() + "../../../dotnet");
        bool isOurs = named is "/proc/self/exe" || named == program || IsCopy(named, program);
        return (isOurs ? launcher : "", runtime_package.AssemblyPath);
    }

    public static partial (GoString, GoString, GoString) hiddenVariables(GoString argv0) => (
        (GoString)$"{runtime_package.NameVariable}=" + argv0,
        $"{runtime_package.PathVariable}={runtime_package.ProgramPath}",
        $"{TestHost.AncestorVariable}={TestHost.ChannelForChildren}");

    public static partial (long, ulong) spawn(ulong path, ulong argv, ulong envv, ulong dir, GoSlice<ulong> files, bool newSession, long group)
    {
        byte* actions = stackalloc byte[Spawning.OpaqueBytes];
        byte* attributes = stackalloc byte[Spawning.OpaqueBytes];
        _ = Spawning.posix_spawn_file_actions_init(actions);
        _ = Spawning.posix_spawnattr_init(attributes);
        Spawning.SetAttributes(attributes, newSession, (int)group);
        int pid = 0;
        int error = Spawning.ArrangeFiles(actions, files.Cast<long>().Span);
        error = error != 0 || dir == 0 ? error : Spawning.posix_spawn_file_actions_addchdir_np(actions, dir);
        error = error != 0 ? error : Spawning.posix_spawn(&pid, path, actions, attributes, argv, envv);
        _ = Spawning.posix_spawn_file_actions_destroy(actions);
        return (pid, (ulong)error);
    }

    private static bool IsCopy(string path, string original)
    {
        try
        {
            FileSystemInfo target = File.ResolveLinkTarget(path, returnFinalTarget: true) ?? new FileInfo(path);
            return ((FileInfo)target).Length == new FileInfo(original).Length && File.ReadAllBytes(path).AsSpan().SequenceEqual(File.ReadAllBytes(original));
        }
        catch (Exception unreadable) when (unreadable is IOException or UnauthorizedAccessException or ArgumentException)
        {
            return false;
        }
    }

    private static class Spawning
    {
        /// <summary>More than any C library needs for file actions, attributes or a signal set.</summary>
        public const int OpaqueBytes = 1024;

        private const short SetGroup = 0x02;
        private const short SetSignalDefaults = 0x04;
        private const short SetSession = 0x80;
        private const int BrokenPipeSignal = 13;

        // The CLR ignores SIGPIPE, which a child would inherit.
        public static void SetAttributes(byte* attributes, bool newSession, int group)
        {
            ulong* signals = stackalloc ulong[OpaqueBytes / sizeof(ulong)];
            signals[0] = 1UL << (BrokenPipeSignal - 1);
            _ = posix_spawnattr_setsigdefault(attributes, signals);
            _ = posix_spawnattr_setpgroup(attributes, Math.Max(group, 0));
            _ = posix_spawnattr_setflags(attributes, (short)(SetSignalDefaults | (newSession ? SetSession : 0) | (group >= 0 ? SetGroup : 0)));
        }

        // A file whose number is about to be given to another goes by way of a spare one.
        public static int ArrangeFiles(byte* actions, ReadOnlySpan<long> files)
        {
            int[] sources = new int[Math.Max(files.Length, 3)];
            int firstSpare = sources.Length;
            foreach (long file in files)
            {
                firstSpare = Math.Max(firstSpare, (int)file + 1);
            }
            int error = 0;
            for (int i = 0; i < sources.Length && error == 0; i++)
            {
                sources[i] = i < files.Length ? (int)files[i] : -1;
                if (sources[i] >= 0 && sources[i] < i)
                {
                    error = posix_spawn_file_actions_adddup2(actions, sources[i], sources[i] = firstSpare + i);
                }
            }
            for (int i = 0; i < sources.Length && error == 0; i++)
            {
                error = sources[i] < 0 ? posix_spawn_file_actions_addclose(actions, i) : posix_spawn_file_actions_adddup2(actions, sources[i], i);
                error = error == 0 && sources[i] >= firstSpare ? posix_spawn_file_actions_addclose(actions, sources[i]) : error;
            }
            return error;
        }

        [DllImport("libc")]
        public static extern int posix_spawn(int* pid, ulong path, byte* actions, byte* attributes, ulong argv, ulong envv);

        [DllImport("libc")]
        public static extern int posix_spawn_file_actions_init(byte* actions);

        [DllImport("libc")]
        public static extern int posix_spawn_file_actions_destroy(byte* actions);

        [DllImport("libc")]
        public static extern int posix_spawn_file_actions_addchdir_np(byte* actions, ulong dir);

        [DllImport("libc")]
        public static extern int posix_spawnattr_init(byte* attributes);

        [DllImport("libc")]
        private static extern int posix_spawn_file_actions_adddup2(byte* actions, int from, int to);

        [DllImport("libc")]
        private static extern int posix_spawn_file_actions_addclose(byte* actions, int descriptor);

        [DllImport("libc")]
        private static extern int posix_spawnattr_setsigdefault(byte* attributes, ulong* signals);

        [DllImport("libc")]
        private static extern int posix_spawnattr_setpgroup(byte* attributes, int group);

        [DllImport("libc")]
        private static extern int posix_spawnattr_setflags(byte* attributes, short flags);
    }
}
