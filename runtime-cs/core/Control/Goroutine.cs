using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace go;

/// <summary>A goroutine. Each has a thread, which goes on to serve another when it ends.</summary>
public sealed class Goroutine
{
    /// <summary>A thread takes four memory mappings, and Linux allows a process 65,530.</summary>
    public const int MaxAlive = 14_000;

    private const int StackBytes = 1 << 30;
    private const int LeastStackBytes = 16 << 20;
    private const int MaxIdleThreads = 1024;

    private static readonly Stack<Worker> Idle = new();
    private static readonly HashSet<Goroutine> Alive = [];
    private static long lastId;
    private static int awake;

    [ThreadStatic]
    private static Goroutine? current;

    private readonly GoWakeUp wakeUp = new();
    private TaskCompletionSource<List<GoFrame>>? stackRequest;
    private bool mayFail;
    private bool exited;

    /// <summary>A thread that Go did not start, such as a .NET caller's, becomes a goroutine when it first needs to.</summary>
    public static Goroutine Current => current ?? Adopt();

    public static int Count
    {
        get
        {
            lock (Alive)
            {
                return Alive.Count;
            }
        }
    }

    public long Id { get; } = Interlocked.Increment(ref lastId);

    /// <summary>The test host's record of whose goroutine this is. New goroutines inherit it.</summary>
    public object? Test { get; set; }

    /// <summary>Whether it runs within crypto/fips140.WithoutEnforcement. New goroutines inherit it.</summary>
    public bool BypassesFips { get; set; }

    /// <summary>What the goroutine is parked for, in the words of Go's stack dumps.</summary>
    public string? WaitReason { get; private set; }

    /// <summary>Calls of runtime.LockOSThread not yet undone. With any, the thread ends with the goroutine.</summary>
    public int ThreadLocks { get; set; }

    /// <summary>Called once the goroutine has ended and is no longer counted.</summary>
    public Action? AfterExit { get; set; }

    /// <summary>Whether weave's scheduler takes its operations.</summary>
    public bool InModel { get; set; }

    /// <summary>The host's thread that it is, or descends from. Null in a converted program.</summary>
    internal GoCaller? Caller { get; private set; }

    internal GoUnwinding? Unwinding { get; set; }

    internal GoMapOrder MapOrder { get; } = current is null ? GoMapOrder.FromEnvironment() : new(current.MapOrder.Next());

    public static Goroutine[] All()
    {
        lock (Alive)
        {
            return [.. Alive];
        }
    }

    /// <summary>The go statement.</summary>
    public static void Start(Action body)
    {
        if (GoModel.Scheduler is { } scheduler)
        {
            scheduler.Start(body);
        }
        else
        {
            StartOutsideModel(body);
        }
    }

    public static Goroutine StartOutsideModel(Action body)
    {
        var started = new Goroutine { Test = current?.Test, BypassesFips = current?.BypassesFips ?? false };
        started.Caller = GoHost.IsPresent ? Current.Caller : null;
        Worker? worker;
        lock (Alive)
        {
            if (Alive.Count >= MaxAlive)
            {
                throw GoProgram.Fatal($"too many goroutines: converted code can have {MaxAlive} alive at once");
            }
            Alive.Add(started);
            Idle.TryPop(out worker);
        }
        KeepAwake();
        TestAllocations.NoteStirring();
        (worker ?? new Worker(started)).Take(started, body);
        return started;
    }

    /// <summary>Lets a thread of the runtime's own, such as the timers', call Go code that never blocks. It is not counted.</summary>
    public static Goroutine Serve() => current = new Goroutine();

    /// <summary>Counts something that may yet wake a goroutine, such as a timer, so that waiting for it is no deadlock.</summary>
    public static void KeepAwake() => Interlocked.Increment(ref awake);

    /// <summary>A host may do anything later, so only a converted program can be found deadlocked.</summary>
    public static void LetSleep()
    {
        if (Interlocked.Decrement(ref awake) == 0 && !GoHost.IsPresent)
        {
            throw GoProgram.FatalForAll("all goroutines are asleep - deadlock!");
        }
    }

    /// <summary>Blocks this goroutine, the current one, until its one matching Ready, which may come first.</summary>
    public void Park(string reason)
    {
        WaitReason = reason;
        LetSleep();
        Doze(reason, GoWakeUp.Never);
    }

    /// <summary>The same for a wait that a host's thread gives up, by throwing, when a goroutine of its own fails.</summary>
    public void Park(string reason, IGoWait wait)
    {
        if (Caller?.Thread == this)
        {
            Caller.Park(reason, wait);
        }
        else
        {
            Park(reason);
        }
    }

    /// <summary>For a host's thread that has learnt in another way that a goroutine is done.</summary>
    public static void ThrowIfOwnFailed()
    {
        if (GoHost.IsPresent && current?.Caller?.Thread == current)
        {
            current?.Caller?.ThrowIfFailed();
        }
    }

    /// <summary>
    /// Waits for something outside the program, which is no deadlock: until a Rouse,
    /// or returns false at the deadline, in nanoseconds of the monotonic clock.
    /// </summary>
    public bool Doze(string reason, long deadline)
    {
        WaitReason = reason;
        bool roused;
        while ((roused = wakeUp.Wait(deadline)) && Interlocked.Exchange(ref stackRequest, null) is { } request)
        {
            request.SetResult(GoStack.Current());
        }
        WaitReason = null;
        TestAllocations.NoteStirring();
        return roused;
    }

    /// <summary>For a goroutine with nothing left to do, whose thread may yet have to wait for a processor. Gives up after a while.</summary>
    public void AwaitExit()
    {
        const long LongestWait = 100_000_000; // nanoseconds
        for (long end = GoClock.Now + LongestWait; !InModel && !Volatile.Read(ref exited) && GoClock.Now < end;)
        {
            Thread.Yield();
        }
    }

    public void Rouse() => wakeUp.Release();

    /// <summary>Another goroutine's frames, or null unless it is parked: only a thread itself can read its stack.</summary>
    public List<GoFrame>? ParkedStack()
    {
        var request = new TaskCompletionSource<List<GoFrame>>();
        if (WaitReason is null || Interlocked.CompareExchange(ref stackRequest, request, null) is not null)
        {
            return null;
        }
        wakeUp.Release();
        return request.Task.Wait(TimeSpan.FromSeconds(2)) ? request.Task.Result : null;
    }

    public void Ready()
    {
        KeepAwake();
        wakeUp.Release();
    }

    /// <summary>In a host, says whether a panic or exception is on its way up, and whether it is past recovering.</summary>
    internal void NoteUnwinding(bool unwinding, bool forGood = false)
    {
        if (Caller is null || Caller.Thread == this || mayFail == unwinding)
        {
            return;
        }
        mayFail = unwinding;
        Caller.CountUnwinding(unwinding ? 1 : -1);
        if (forGood)
        {
            Caller.LetThreadBlock();
        }
    }

    // Such a thread's owner may do anything later, so the program is never found deadlocked again.
    private static Goroutine Adopt()
    {
        Interlocked.Add(ref awake, 2);
        current = new Goroutine();
        current.Caller = GoHost.IsPresent ? new GoCaller(current) : null;
        return current;
    }

    private void Run(Action body)
    {
        current = this;
        Exception? escaped = null;
        try
        {
            body();
        }
        catch (Exception caught) when (NoteEscaping(caught))
        {
            escaped = caught;
        }
        if (escaped is not null)
        {
            End(escaped);
        }
        NoteUnwinding(false);
        current = null;
    }

    // A filter runs before the finally blocks that stand for deferred calls.
    private bool NoteEscaping(Exception escaping)
    {
        if (escaping is not GoException { Panic.IsGoexit: true })
        {
            NoteUnwinding(true, forGood: true);
        }
        return true;
    }

    private void End(Exception escaped)
    {
        if (!GoHost.IsPresent)
        {
            if (GoPanic.From(escaped) is { IsGoexit: false } panic)
            {
                GoProgram.Crash(panic);
            }
        }
        else if (escaped is not GoException { Panic.IsGoexit: true })
        {
            GoHost.Report(escaped);
            Caller?.Fail(escaped);
        }
    }

    private sealed class Worker
    {
        private readonly GoWakeUp assigned = new();
        private Goroutine? goroutine;
        private Action? body;

        public Worker(Goroutine first)
        {
            // A small machine, or a limit on addresses, may refuse the whole of Go's largest stack.
            for (int bytes = StackBytes; bytes >= LeastStackBytes; bytes /= 8)
            {
                try
                {
                    new Thread(Serve, bytes) { IsBackground = true }.UnsafeStart();
                    return;
                }
                catch (Exception refused) when (refused is OutOfMemoryException or ThreadStartException)
                {
                }
            }
            lock (Alive)
            {
                Alive.Remove(first);
            }
            throw GoProgram.Fatal($"too many goroutines: each needs a thread, and the system refused one more with {Count} alive");
        }

        public void Take(Goroutine next, Action nextBody)
        {
            (goroutine, body) = (next, nextBody);
            assigned.Release();
        }

        private void Serve()
        {
            do
            {
                assigned.Wait();
            }
            while (ServeOne());
        }

        private bool ServeOne()
        {
            Goroutine served = goroutine!;
            served.Run(body!);
            bool wanted;
            lock (Alive)
            {
                Alive.Remove(served);
                (goroutine, body) = (null, null);
                wanted = Idle.Count < MaxIdleThreads && served.ThreadLocks == 0;
                if (wanted)
                {
                    Idle.Push(this);
                }
            }
            Volatile.Write(ref served.exited, true);
            served.AfterExit?.Invoke();
            LetSleep();
            return wanted;
        }
    }
}
