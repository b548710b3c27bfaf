using System;
using System.Runtime.InteropServices;

namespace go;

public static partial class internal_heddle_weave_package
{
    public static partial bool InModel() => GoModel.Scheduler is not null;

    public static partial void SetInModel(bool inModel) => Goroutine.Current.InModel = inModel;

    public static partial ulong targetSize(GoAny pointer) => (ulong)pointer.Type!.Elem.Storage.Size;

    public static partial GoPtr identity(GoAny reference) => new(reference.Data, 0);

    // A slot is a box with the turn of the thread that is not running.
    public static partial GoPtr NewCoroutine(Action body)
    {
        GoModel.Install(Hooks.Only);
        var first = new Turn();
        Goroutine.StartOutsideModel(() =>
        {
            first.Await();
            body();
        });
        return Go.New(first);
    }

    public static partial void Switch(GoPtr slot)
    {
        Turn mine = Turn.OfThisThread;
        (Turn other, slot.As<Turn>()) = (slot.As<Turn>(), mine);
        other.Give();
        mine.Await();
    }

    public static partial void Exit(GoPtr slot) => slot.As<Turn>().Give();

    public static partial (long, GoSlice<GoPtr>, bool, bool, bool, bool) readChannel(GoPtr channel)
    {
        var real = (GoChan)channel.Owner!;
        (object[] boxes, bool isClosed, bool isShared) = real.Inspect();
        GoSlice<GoPtr> buffered = GoSlice.Of(Array.ConvertAll(boxes, box => new GoPtr(box, 0)));
        return (real.Capacity, buffered, isClosed, real.IsSignal, !real.WasMadeInModel, isShared);
    }

    public static partial void WriteChannel(GoPtr channel, GoSlice<GoPtr> buffered, bool closed)
    {
        var real = (GoChan)channel.Owner!;
        bool wasClosed = real.Inspect().IsClosed;
        while (real.Count > (wasClosed ? buffered.Len : 0))
        {
            GoChan.Select([new GoCase(real)], block: false);
        }
        for (int i = 0; i < buffered.Len && !wasClosed; i++)
        {
            GoChan.Select([new GoCase(real, buffered[i].Owner)], block: false);
        }
        if (closed && !wasClosed)
        {
            real.Close();
        }
    }

    /// <summary>A POSIX semaphore. .NET's own spin and yield first, which on a busy machine costs a time slice for each step.</summary>
    private sealed class Turn
    {
        [ThreadStatic]
        private static Turn? own;

        private readonly long[] semaphore = GC.AllocateArray<long>(8, pinned: true);

        public Turn() => _ = Init(ref semaphore[0], 0, 0);

        public static Turn OfThisThread => own ??= new Turn();

        public void Give() => _ = Post(ref semaphore[0]);

        public void Await()
        {
            // A signal interrupts the wait.
            while (Wait(ref semaphore[0]) != 0)
            {
            }
        }

        [DllImport("libc", EntryPoint = "sem_init")]
        private static extern int Init(ref long semaphore, int shared, uint value);

        [DllImport("libc", EntryPoint = "sem_post")]
        private static extern int Post(ref long semaphore);

        [DllImport("libc", EntryPoint = "sem_wait")]
        private static extern int Wait(ref long semaphore);
    }

    private sealed class Hooks : IGoScheduler
    {
        public static readonly Hooks Only = new();

        public void Start(Action body) => hookGo(body);

        public void Yield() => hookYield();

        public long CountGoroutines() => hookCount();

        public (int Index, object? Received, bool IsClosed) Select(ReadOnlySpan<GoCase> cases, bool block)
        {
            var channels = new GoPtr[cases.Length];
            var sent = new GoPtr[cases.Length];
            for (int i = 0; i < cases.Length; i++)
            {
                (channels[i], sent[i]) = (new GoPtr(cases[i].Channel, 0), new GoPtr(cases[i].Sent, 0));
            }
            (long index, GoPtr value, bool isClosed) = hookSelect(GoSlice.Of(channels), GoSlice.Of(sent), block);
            return ((int)index, value.Owner, isClosed);
        }

        public bool Close(GoChan channel) => hookClose(new GoPtr(channel, 0));

        public long Len(GoChan channel) => hookLen(new GoPtr(channel, 0));

        public void Refuse(string reason) => hookRefuse(reason);
    }
}
