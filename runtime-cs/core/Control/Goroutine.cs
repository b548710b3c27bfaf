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

    private const int StackBytes = 256 << 20;
    private const int MaxIdleThreads = 1024;

    private static readonly Stack<Worker> Idle = new();
    private static readonly HashSet<Goroutine> Alive = [];
    private static long lastId;
    private static int awake;

    [ThreadStatic]
    private static Goroutine? current;

    private readonly GoWakeUp wakeUp = new();
    private TaskCompletionSource<List<GoFrame>>? stackRequest;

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
        Worker? worker;
        lock (Alive)
        {
            Alive.Add(started);
            if (Alive.Count > MaxAlive)
            {
                throw GoProgram.Fatal($"too many goroutines: converted code can have {MaxAlive} alive at once");
            }
            Idle.TryPop(out worker);
        }
        KeepAwake();
        (worker ?? new Worker()).Take(started, body);
        return started;
    }

    /// <summary>Lets a thread of the runtime's own, such as the timers', call Go code that never blocks. It is not counted.</summary>
    public static Goroutine Serve() => current = new Goroutine();

    /// <summary>Counts something that may yet wake a goroutine, such as a timer, so that waiting for it is no deadlock.</summary>
    public static void KeepAwake() => Interlocked.Increment(ref awake);

    public static void LetSleep()
    {
        if (Interlocked.Decrement(ref awake) == 0)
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
        return roused;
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

    // Such a thread's owner may do anything later, so the program is never found deadlocked again.
    private static Goroutine Adopt()
    {
        Interlocked.Add(ref awake, 2);
        return current = new Goroutine();
    }

    private void Run(Action body)
    {
        current = this;
        GoPanic? panic = null;
        try
        {
            body();
        }
        catch (Exception caught)
        {
            panic = GoPanic.From(caught);
        }
        if (panic is { IsGoexit: false })
        {
            GoProgram.Crash(panic);
        }
        current = null;
    }

    private sealed class Worker
    {
        private readonly GoWakeUp assigned = new();
        private Goroutine? goroutine;
        private Action? body;

        public Worker()
        {
            var thread = new Thread(Serve, StackBytes) { IsBackground = true };
            try
            {
                thread.UnsafeStart();
            }
            catch (Exception refused) when (refused is OutOfMemoryException or ThreadStartException)
            {
                throw GoProgram.Fatal($"too many goroutines: each needs a thread, and the system refused one more with {Count - 1} alive");
            }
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
            served.AfterExit?.Invoke();
            LetSleep();
            return wanted;
        }
    }
}
