using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace go;

// One thread reads edge-triggered events from epoll. A goroutine waits for them, or its deadline, on its own thread.
public static unsafe partial class internal_poll_package
{
    public static partial void runtime_pollServerInit() => Epoll.Start();

    public static partial bool runtime_isPollServerDescriptor(ulong fd) => (long)fd == Epoll.Descriptor;

    public static partial (ulong, long) runtime_pollOpen(ulong fd) => Epoll.Add((int)fd);

    public static partial void runtime_pollClose(ulong ctx) => Epoll.Remove(ctx);

    public static partial long runtime_pollWait(ulong ctx, long mode)
    {
        GoModel.Scheduler?.Refuse("waits for real I/O");
        return Epoll.Find(ctx)!.Wait(mode);
    }

    public static partial long runtime_pollReset(ulong ctx, long mode) => Epoll.Find(ctx)!.Reset(mode);

    public static partial void runtime_pollSetDeadline(ulong ctx, long d, long mode) => Epoll.Find(ctx)!.SetDeadline(d, mode);

    public static partial void runtime_pollUnblock(ulong ctx) => Epoll.Find(ctx)!.Unblock();

    private sealed class Watched(int descriptor)
    {
        // The results that package poll expects.
        private const long Proceed = 0;
        private const long Closing = 1;
        private const long TimedOut = 2;
        private const long NotPollable = 3;

        private readonly Direction reading = new();
        private readonly Direction writing = new();
        private bool closing;
        private bool broken;

        public int Descriptor => descriptor;

        public long Reset(long mode)
        {
            lock (this)
            {
                Side(mode).Ready = false;
                return Obstacle(Side(mode));
            }
        }

        public long Wait(long mode)
        {
            Direction side = Side(mode);
            Goroutine self = Goroutine.Current;
            while (true)
            {
                long deadline;
                lock (this)
                {
                    if (Obstacle(side) is var obstacle && (obstacle != Proceed || side.Ready))
                    {
                        side.Ready = false;
                        return obstacle;
                    }
                    (side.Waiter, deadline) = (self, side.Deadline);
                }
                // If it was taken off just as time ran out, the rousing is still to come.
                if (!self.Doze("IO wait", deadline) && Interlocked.Exchange(ref side.Waiter, null) is null)
                {
                    self.Doze("IO wait", long.MaxValue);
                }
            }
        }

        public void SetDeadline(long fromNow, long mode)
        {
            long now = runtime_package.nanotime();
            long deadline = fromNow == 0 || fromNow > long.MaxValue - now ? long.MaxValue : now + Math.Max(fromNow, 0);
            lock (this)
            {
                reading.Deadline = mode == 'w' ? reading.Deadline : deadline;
                writing.Deadline = mode == 'r' ? writing.Deadline : deadline;
                reading.Rouse();
                writing.Rouse();
            }
        }

        public void Unblock()
        {
            lock (this)
            {
                closing = true;
                reading.Rouse();
                writing.Rouse();
            }
        }

        public void Notice(uint events)
        {
            lock (this)
            {
                reading.Ready |= (events & (Epoll.Readable | Epoll.Error | Epoll.HungUp)) != 0;
                writing.Ready |= (events & (Epoll.Writable | Epoll.Error | Epoll.HungUp)) != 0;
                broken = events == Epoll.Error;
                (reading.Ready ? reading : null)?.Rouse();
                (writing.Ready ? writing : null)?.Rouse();
            }
        }

        private Direction Side(long mode) => mode == 'r' ? reading : writing;

        private long Obstacle(Direction side) =>
            closing ? Closing : side.Deadline <= runtime_package.nanotime() ? TimedOut : broken && side == reading && !side.Ready ? NotPollable : Proceed;

        private sealed class Direction
        {
            public bool Ready;
            public long Deadline = long.MaxValue;
            public Goroutine? Waiter;

            public void Rouse() => Interlocked.Exchange(ref Waiter, null)?.Rouse();
        }
    }

    private static class Epoll
    {
        public const uint Readable = 0x2001;
        public const uint Writable = 0x4;
        public const uint Error = 0x8;
        public const uint HungUp = 0x10;

        private const uint EdgeTriggered = 1u << 31;
        private const int CloseOnExec = 0x80000;
        private const int AddOperation = 1;
        private const int RemoveOperation = 2;
        private const int EventsAtOnce = 64;

        // An event ends with a word of ours, and is packed on x86-64 alone.
        private static readonly int EventBytes = RuntimeInformation.ProcessArchitecture == Architecture.X64 ? 12 : 16;
        private static readonly Dictionary<ulong, Watched> ByNumber = [];
        private static ulong lastNumber;

        public static int Descriptor { get; private set; } = -1;

        public static void Start()
        {
            Descriptor = epoll_create1(CloseOnExec);
            if (Descriptor < 0)
            {
                throw GoProgram.Fatal($"epoll_create1: {Marshal.GetLastPInvokeErrorMessage()}");
            }
            new Thread(Serve) { IsBackground = true }.UnsafeStart();
        }

        public static Watched? Find(ulong number)
        {
            lock (ByNumber)
            {
                return ByNumber.GetValueOrDefault(number);
            }
        }

        public static (ulong Number, long Error) Add(int descriptor)
        {
            byte* wanted = stackalloc byte[EventBytes];
            *(uint*)wanted = Readable | Writable | EdgeTriggered;
            lock (ByNumber)
            {
                Unsafe.WriteUnaligned(wanted + EventBytes - sizeof(ulong), ++lastNumber);
                if (epoll_ctl(Descriptor, AddOperation, descriptor, wanted) != 0)
                {
                    return (0, Marshal.GetLastPInvokeError());
                }
                ByNumber[lastNumber] = new Watched(descriptor);
                return (lastNumber, 0);
            }
        }

        public static void Remove(ulong number)
        {
            lock (ByNumber)
            {
                ByNumber.Remove(number, out Watched? watched);
                _ = epoll_ctl(Descriptor, RemoveOperation, watched!.Descriptor, null);
            }
        }

        private static void Serve()
        {
            byte* events = stackalloc byte[EventsAtOnce * EventBytes];
            while (true)
            {
                int count = epoll_wait(Descriptor, events, EventsAtOnce, -1);
                for (byte* next = events; count > 0; count--, next += EventBytes)
                {
                    Find(Unsafe.ReadUnaligned<ulong>(next + EventBytes - sizeof(ulong)))?.Notice(*(uint*)next);
                }
            }
        }

        [DllImport("libc", SetLastError = true)]
        private static extern int epoll_create1(int flags);

        [DllImport("libc", SetLastError = true)]
        private static extern int epoll_ctl(int epoll, int operation, int descriptor, byte* wanted);

        [DllImport("libc")]
        private static extern int epoll_wait(int epoll, byte* events, int count, int timeout);
    }
}
