using System.Runtime.CompilerServices;
using System.Threading;

namespace go;

public static partial class sync_atomic_package
{
    public static partial GoPtr realLoadPointer(GoPtr<GoPtr> addr) =>
        IsPlainMemory(addr) ? GoAddress.ToPointer(realLoadUintptr(addr.Cast<ulong>())) : Pairs.Load(ref addr.V);

    public static partial void realStorePointer(GoPtr<GoPtr> addr, GoPtr val) => realSwapPointer(addr, val);

    public static partial GoPtr realSwapPointer(GoPtr<GoPtr> addr, GoPtr @new) =>
        IsPlainMemory(addr) ? GoAddress.ToPointer(realSwapUintptr(addr.Cast<ulong>(), GoAddress.Of(@new))) : Exchange(ref addr.V, @new);

    public static partial bool realCompareAndSwapPointer(GoPtr<GoPtr> addr, GoPtr old, GoPtr @new)
    {
        if (IsPlainMemory(addr))
        {
            return realCompareAndSwapUintptr(addr.Cast<ulong>(), GoAddress.Of(old), GoAddress.Of(@new));
        }
        ref GoPtr place = ref addr.V;
        Pairs.BeginWrite();
        bool same = place == old;
        place = same ? @new : place;
        Pairs.EndWrite();
        return same;
    }

    public static partial bool sameType(GoAny a, GoAny b) => a.Type == b.Type;

    public static partial GoAny loadInterface(GoPtr<GoAny> addr) => Pairs.Load(ref addr.V);

    public static partial bool replaceInterface(GoPtr<GoAny> addr, GoAny loaded, GoAny next)
    {
        ref GoAny place = ref addr.V;
        Pairs.BeginWrite();
        bool same = place.Type == loaded.Type && place.Data == loaded.Data;
        place = same ? next : place;
        Pairs.EndWrite();
        return same;
    }

    // A word in an object with no references, such as an integer or a mapping, has room only for a pointer's number.
    private static unsafe bool IsPlainMemory(GoPtr addr)
    {
        const uint ContainsReferences = 0x0100_0000; // in the first word of CoreCLR's method table
        return (*(uint*)Unsafe.Add(ref new GoPtr(addr.Owner, 0).As<nint>(), -1) & ContainsReferences) == 0;
    }

    private static GoPtr Exchange(ref GoPtr place, GoPtr next)
    {
        Pairs.BeginWrite();
        (GoPtr old, place) = (place, next);
        Pairs.EndWrite();
        return old;
    }

    /// <summary>A sequence lock for values of two words: the version is odd during a write, and a reader that saw it change tries again.</summary>
    private static class Pairs
    {
        private static long version;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T Load<T>(ref T place)
        {
            for (SpinWait spin = default; ; spin.SpinOnce())
            {
                long before = Volatile.Read(ref version);
                T value = place;
                Volatile.ReadBarrier();
                if ((before & 1) == 0 && Volatile.Read(ref version) == before)
                {
                    return value;
                }
            }
        }

        public static void BeginWrite()
        {
            for (SpinWait spin = default; ; spin.SpinOnce())
            {
                long even = Volatile.Read(ref version) & ~1L;
                if (Interlocked.CompareExchange(ref version, even + 1, even) == even)
                {
                    return;
                }
            }
        }

        public static void EndWrite() => Volatile.Write(ref version, version + 1);
    }
}
