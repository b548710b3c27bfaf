using System.Collections.Generic;
using System.Threading;

namespace go;

public static partial class sync_package
{
    public static partial void runtime_Semacquire(GoPtr<uint> s) => GoSemaphore.Acquire(s, first: false, "semacquire");

    public static partial void runtime_SemacquireWaitGroup(GoPtr<uint> s, bool synctestDurable) => GoSemaphore.Acquire(s, first: false, "sync.WaitGroup.Wait", canGiveUp: true);

    public static partial void runtime_SemacquireRWMutexR(GoPtr<uint> s, bool lifo, long skipframes) => GoSemaphore.Acquire(s, lifo, "sync.RWMutex.RLock");

    public static partial void runtime_SemacquireRWMutex(GoPtr<uint> s, bool lifo, long skipframes) => GoSemaphore.Acquire(s, lifo, "sync.RWMutex.Lock");

    public static partial void runtime_Semrelease(GoPtr<uint> s, bool handoff, long skipframes) => GoSemaphore.Release(s);

    public static partial uint runtime_notifyListAdd(GoPtr<notifyList> l) => Interlocked.Increment(ref l.issued) - 1;

    public static partial void runtime_notifyListWait(GoPtr<notifyList> l, uint ticket)
    {
        ref notifyList list = ref l.V;
        lock (Tickets.Gate)
        {
            if ((int)(ticket - list.notified) < 0)
            {
                return;
            }
            list.parked = new GoPtr(list.parked.Owner ?? new Tickets(), 0);
            ((Tickets)list.parked.Owner!).Add(ticket, Goroutine.Current);
        }
        Goroutine.Current.Park("sync.Cond.Wait");
    }

    public static partial void runtime_notifyListNotifyOne(GoPtr<notifyList> l) => Notify(ref l.V, 1);

    public static partial void runtime_notifyListNotifyAll(GoPtr<notifyList> l) => Notify(ref l.V, int.MaxValue);

    private static void Notify(ref notifyList list, int most)
    {
        lock (Tickets.Gate)
        {
            for (uint end = Volatile.Read(ref list.issued); most > 0 && list.notified != end; most--, list.notified++)
            {
                if (list.parked.Owner is Tickets parked && parked.Remove(list.notified, out Goroutine? holder))
                {
                    holder.Ready();
                }
            }
        }
    }

    private sealed class Tickets : Dictionary<uint, Goroutine>
    {
        public static readonly Lock Gate = new();
    }
}
