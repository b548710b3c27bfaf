using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace go;

public static unsafe partial class os_signal_package
{
    private const int BrokenPipeSignal = 13;
    private const nint DefaultAction = 0;
    private const nint IgnoreAction = 1;

    public static partial void signal_enable(uint p0) => Signals.Catch((int)p0, ignore: false);

    public static partial void signal_ignore(uint p0) => Signals.Catch((int)p0, ignore: true);

    public static partial void signal_disable(uint p0) => Signals.Release((int)p0);

    public static partial bool signal_ignored(uint p0) => Signals.IsIgnored((int)p0);

    public static partial uint signal_recv() => Signals.Next();

    public static partial void signalWaitUntilIdle() => Signals.WaitUntilIdle();

    private static class Signals
    {
        // These cannot be caught, or are how the CLR raises exceptions and stops threads.
        private static readonly int[] Reserved = [0, 4, 5, 6, 7, 8, 9, 11, 19, 32, 33, 34];

        // Of the signals that nobody asked for, only SIGHUP, SIGINT, SIGQUIT and SIGTERM end a Go program.
        private static readonly int[] Deadly = [1, 2, 3, 15];

        private static readonly Queue<int> Arrived = new();
        private static readonly Dictionary<int, PosixSignalRegistration> Caught = [];
        private static readonly HashSet<int> Wanted = [];
        private static readonly HashSet<int> Ignored = [];
        private static readonly HashSet<int> IgnoredAtStart = [];
        private static bool delivering;

        public static void Catch(int signal, bool ignore)
        {
            lock (Arrived)
            {
                Ignored.Remove(signal);
                Wanted.Remove(signal);
                (ignore ? Ignored : Wanted).Add(signal);
                os_package.SurvivesBrokenPipe |= signal == BrokenPipeSignal;
                if (Caught.ContainsKey(signal) || Array.IndexOf(Reserved, signal) >= 0)
                {
                    return;
                }
                // .NET leaves an ignored signal ignored.
                if (KernelIgnores(signal))
                {
                    IgnoredAtStart.Add(signal);
                    _ = os_package.SetSignalAction(signal, DefaultAction);
                }
                Caught[signal] = PosixSignalRegistration.Create((PosixSignal)signal, context => context.Cancel = Arrive(signal));
            }
        }

        // The handler stays, since .NET would lose a signal that is on its way to it.
        public static void Release(int signal)
        {
            lock (Arrived)
            {
                Wanted.Remove(signal);
                os_package.SurvivesBrokenPipe &= signal != BrokenPipeSignal || Ignored.Contains(signal);
            }
        }

        public static bool IsIgnored(int signal)
        {
            lock (Arrived)
            {
                return Ignored.Contains(signal) || (signal != BrokenPipeSignal && !Wanted.Contains(signal) && (IgnoredAtStart.Contains(signal) || KernelIgnores(signal)));
            }
        }

        public static uint Next()
        {
            lock (Arrived)
            {
                delivering = false;
                Monitor.PulseAll(Arrived);
                while (Arrived.Count == 0)
                {
                    Monitor.Wait(Arrived);
                }
                delivering = true;
                return (uint)Arrived.Dequeue();
            }
        }

        public static void WaitUntilIdle()
        {
            lock (Arrived)
            {
                while (delivering || Arrived.Count > 0)
                {
                    Monitor.Wait(Arrived);
                }
            }
        }

        private static bool Arrive(int signal)
        {
            lock (Arrived)
            {
                if (Wanted.Contains(signal))
                {
                    Arrived.Enqueue(signal);
                    Monitor.PulseAll(Arrived);
                }
                else if (GoHost.IsPresent)
                {
                    return IsIgnored(signal); // or else it is the host's to handle
                }
                else if (Array.IndexOf(Deadly, signal) >= 0 && !IsIgnored(signal))
                {
                    os_package.DieOf(signal);
                }
                return true;
            }
        }

        private static bool KernelIgnores(int signal)
        {
            nint* action = stackalloc nint[32];
            return sigaction(signal, null, action) == 0 && action[0] == IgnoreAction;
        }

        [DllImport("libc")]
        private static extern int sigaction(int signal, nint* next, nint* previous);
    }
}
