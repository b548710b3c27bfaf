using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

namespace go;

public static partial class runtime_package
{
    private const ulong SmallestObject = 24;
    private const int FinalizersHeadStart = 100; // milliseconds

    public static partial ulong CountIsUsed()
    {
        if (TestHost.IsAttached)
        {
            TestGaps.MarkUnsupported("allocation-count: the CLR does not count objects");
        }
        return 0;
    }

    public static partial void ReadMemStats(GoPtr<MemStats> m)
    {
        GCMemoryInfo last = System.GC.GetGCMemoryInfo();
        ulong live = (ulong)System.GC.GetTotalMemory(forceFullCollection: false);
        ulong total = (ulong)System.GC.GetTotalAllocatedBytes(precise: true);
        m.V = new MemStats
        {
            Alloc = live,
            TotalAlloc = total,
            Mallocs = total / SmallestObject,
            HeapObjects = Math.Min(live, total) / SmallestObject,
            Frees = (total / SmallestObject) - (Math.Min(live, total) / SmallestObject),
            Sys = (ulong)Environment.WorkingSet,
            HeapAlloc = live,
            HeapSys = Math.Max(live, (ulong)last.TotalCommittedBytes),
            HeapInuse = live + (ulong)last.FragmentedBytes,
            PauseTotalNs = (ulong)System.GC.GetTotalPauseDuration().TotalNanoseconds,
            NumGC = (uint)System.GC.CollectionCount(0),
            NumForcedGC = Collections.Forced,
        };
    }

    public static partial void GC()
    {
        bool wasIdle = Mourner.AwaitIdle(0);
        Collections.Force();
        // Go's finalizers get going in microseconds, and code counts on it. These have a thread to start, and the JIT to wait for.
        _ = wasIdle && Mourner.AwaitIdle(FinalizersHeadStart);
        TestVigil.NoteCollection();
    }

    public static partial void onCollection(Action age) => Collections.Watch(age);

    public static partial Func<GoPtr> weakly(GoAny target)
    {
        GoPtr pointer = target.Value<GoPtr>();
        (WeakReference owner, nint offset) = (new(pointer.Owner), pointer.Offset);
        return () => owner.Target is { } alive ? new GoPtr(alive, offset) : default;
    }

    public static partial void KeepAlive(GoAny x) => System.GC.KeepAlive(x.Data);

    public static partial void SetFinalizer(GoAny obj, GoAny finalizer)
    {
        if (obj.Type is not { Kind: GoKind.Pointer } type || obj.Data is null)
        {
            throw GoProgram.Fatal($"runtime.SetFinalizer: first argument is {obj.Type?.ToString() ?? "nil"}, not a pointer to an object");
        }
        GoPtr pointer = obj.Value<GoPtr>();
        Mourner mourner = Mourner.Of(pointer);
        if (finalizer.IsNil)
        {
            mourner.SetFinalizer(pointer.Offset, null);
            return;
        }
        if (finalizer.Type is not { Kind: GoKind.Func, Parameters: [var taken] } || !(taken.Kind == GoKind.Interface ? type.Implements(taken) : taken.Kind == GoKind.Pointer && taken.Elem == type.Elem))
        {
            throw GoProgram.Fatal($"runtime.SetFinalizer: cannot pass {type} to finalizer {finalizer.Type}");
        }
        var function = (Delegate)finalizer.Data!;
        MethodInfo invoke = function.GetType().GetMethod("Invoke")!;
        ref byte given = ref taken.Kind == GoKind.Interface ? ref Unsafe.As<GoAny, byte>(ref obj) : ref Unsafe.As<GoPtr, byte>(ref pointer);
        object? argument = RuntimeHelpers.Box(ref given, invoke.GetParameters()[0].ParameterType.TypeHandle);
        mourner.SetFinalizer(pointer.Offset, () => invoke.Invoke(function, BindingFlags.DoNotWrapExceptions, null, [argument], null));
    }

    public static partial GoPtr addCleanup(GoPtr @object, Action run) => Mourner.Of(@object).AddCleanup(run).Pointer;

    public static partial void stopCleanup(GoPtr watch) => watch.As<Action?>() = null;

    public static partial bool awaitCleanups(long timeout) => Mourner.AwaitIdle((int)Math.Min(timeout / 1_000_000, int.MaxValue));

    /// <summary>Dies with an object, and then starts its finalizers and cleanups.</summary>
    private sealed class Mourner
    {
        private static readonly ConditionalWeakTable<object, Mourner> ByObject = [];
        private static readonly Queue<Action> Due = new();
        private static bool running;

        private readonly Dictionary<nint, Action> finalizers = [];
        private readonly List<GoBox<Action?>> cleanups = [];

        // A finalizer brings its object back to life, so the cleanups wait for its next death.
        ~Mourner()
        {
            lock (Due)
            {
                foreach (Action finalizer in finalizers.Values)
                {
                    Due.Enqueue(finalizer);
                }
                if (finalizers.Count > 0)
                {
                    finalizers.Clear();
                    System.GC.ReRegisterForFinalize(this);
                }
                else
                {
                    cleanups.FindAll(cleanup => cleanup.V is not null).ForEach(cleanup => Due.Enqueue(() => cleanup.V?.Invoke()));
                }
                if (Due.Count > 0 && !running)
                {
                    running = true;
                    Goroutine.StartOutsideModel(RunDue);
                }
            }
        }

        public static Mourner Of(GoPtr pointer)
        {
            TestVigil.NoteWatch();
            return ByObject.GetValue(pointer.Owner!, _ => new Mourner());
        }

        public static bool AwaitIdle(int milliseconds)
        {
            lock (Due)
            {
                while (running && Monitor.Wait(Due, milliseconds))
                {
                }
                return !running;
            }
        }

        public void SetFinalizer(nint offset, Action? finalizer)
        {
            lock (Due)
            {
                if (finalizer is null)
                {
                    finalizers.Remove(offset);
                }
                else if (!finalizers.TryAdd(offset, finalizer))
                {
                    throw GoProgram.Fatal("runtime.SetFinalizer: finalizer already set");
                }
            }
        }

        public GoBox<Action?> AddCleanup(Action run)
        {
            var cleanup = new GoBox<Action?> { V = run };
            lock (Due)
            {
                cleanups.Add(cleanup);
            }
            return cleanup;
        }

        private static void RunDue()
        {
            while (NextDue() is { } next)
            {
                next();
            }
        }

        private static Action? NextDue()
        {
            lock (Due)
            {
                running = Due.TryDequeue(out Action? next);
                Monitor.PulseAll(Due);
                return next;
            }
        }
    }

    /// <summary>Garbage that comes back to life, to learn of each full collection.</summary>
    private sealed class Collections
    {
        private static Action? watcher;
        private static int forcing;
        private static uint forced;

        ~Collections()
        {
            if (Volatile.Read(ref forcing) == 0 && gcPercent.V >= 0)
            {
                Tell();
            }
            System.GC.ReRegisterForFinalize(this);
        }

        public static uint Forced => forced;

        public static void Watch(Action age)
        {
            watcher = age;
            _ = new Collections();
        }

        public static void Force()
        {
            Interlocked.Increment(ref forcing);
            Interlocked.Increment(ref forced);
            Tell();
            GoAddress.ForgetRecent();
            System.GC.Collect();
            System.GC.WaitForPendingFinalizers();
            Interlocked.Decrement(ref forcing);
        }

        private static void Tell()
        {
            lock (ShortLock.Gate)
            {
                watcher?.Invoke();
            }
        }
    }
}
