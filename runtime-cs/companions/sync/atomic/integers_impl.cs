using System.Threading;

namespace go;

// Go's atomics are sequentially consistent, so a store is an exchange.
public static partial class sync_atomic_package
{
    public static partial int realLoadInt32(GoPtr<int> addr) => Volatile.Read(ref addr.V);
    public static partial void realStoreInt32(GoPtr<int> addr, int val) => Interlocked.Exchange(ref addr.V, val);
    public static partial int realSwapInt32(GoPtr<int> addr, int @new) => Interlocked.Exchange(ref addr.V, @new);
    public static partial bool realCompareAndSwapInt32(GoPtr<int> addr, int old, int @new) => Interlocked.CompareExchange(ref addr.V, @new, old) == old;
    public static partial int realAddInt32(GoPtr<int> addr, int delta) => Interlocked.Add(ref addr.V, delta);
    public static partial int realAndInt32(GoPtr<int> addr, int mask) => Interlocked.And(ref addr.V, mask);
    public static partial int realOrInt32(GoPtr<int> addr, int mask) => Interlocked.Or(ref addr.V, mask);

    public static partial long realLoadInt64(GoPtr<long> addr) => Volatile.Read(ref addr.V);
    public static partial void realStoreInt64(GoPtr<long> addr, long val) => Interlocked.Exchange(ref addr.V, val);
    public static partial long realSwapInt64(GoPtr<long> addr, long @new) => Interlocked.Exchange(ref addr.V, @new);
    public static partial bool realCompareAndSwapInt64(GoPtr<long> addr, long old, long @new) => Interlocked.CompareExchange(ref addr.V, @new, old) == old;
    public static partial long realAddInt64(GoPtr<long> addr, long delta) => Interlocked.Add(ref addr.V, delta);
    public static partial long realAndInt64(GoPtr<long> addr, long mask) => Interlocked.And(ref addr.V, mask);
    public static partial long realOrInt64(GoPtr<long> addr, long mask) => Interlocked.Or(ref addr.V, mask);

    public static partial uint realLoadUint32(GoPtr<uint> addr) => Volatile.Read(ref addr.V);
    public static partial void realStoreUint32(GoPtr<uint> addr, uint val) => Interlocked.Exchange(ref addr.V, val);
    public static partial uint realSwapUint32(GoPtr<uint> addr, uint @new) => Interlocked.Exchange(ref addr.V, @new);
    public static partial bool realCompareAndSwapUint32(GoPtr<uint> addr, uint old, uint @new) => Interlocked.CompareExchange(ref addr.V, @new, old) == old;
    public static partial uint realAddUint32(GoPtr<uint> addr, uint delta) => Interlocked.Add(ref addr.V, delta);
    public static partial uint realAndUint32(GoPtr<uint> addr, uint mask) => Interlocked.And(ref addr.V, mask);
    public static partial uint realOrUint32(GoPtr<uint> addr, uint mask) => Interlocked.Or(ref addr.V, mask);

    public static partial ulong realLoadUint64(GoPtr<ulong> addr) => Volatile.Read(ref addr.V);
    public static partial void realStoreUint64(GoPtr<ulong> addr, ulong val) => Interlocked.Exchange(ref addr.V, val);
    public static partial ulong realSwapUint64(GoPtr<ulong> addr, ulong @new) => Interlocked.Exchange(ref addr.V, @new);
    public static partial bool realCompareAndSwapUint64(GoPtr<ulong> addr, ulong old, ulong @new) => Interlocked.CompareExchange(ref addr.V, @new, old) == old;
    public static partial ulong realAddUint64(GoPtr<ulong> addr, ulong delta) => Interlocked.Add(ref addr.V, delta);
    public static partial ulong realAndUint64(GoPtr<ulong> addr, ulong mask) => Interlocked.And(ref addr.V, mask);
    public static partial ulong realOrUint64(GoPtr<ulong> addr, ulong mask) => Interlocked.Or(ref addr.V, mask);

    public static partial ulong realLoadUintptr(GoPtr<ulong> addr) => Volatile.Read(ref addr.V);
    public static partial void realStoreUintptr(GoPtr<ulong> addr, ulong val) => Interlocked.Exchange(ref addr.V, val);
    public static partial ulong realSwapUintptr(GoPtr<ulong> addr, ulong @new) => Interlocked.Exchange(ref addr.V, @new);
    public static partial bool realCompareAndSwapUintptr(GoPtr<ulong> addr, ulong old, ulong @new) => Interlocked.CompareExchange(ref addr.V, @new, old) == old;
    public static partial ulong realAddUintptr(GoPtr<ulong> addr, ulong delta) => Interlocked.Add(ref addr.V, delta);
    public static partial ulong realAndUintptr(GoPtr<ulong> addr, ulong mask) => Interlocked.And(ref addr.V, mask);
    public static partial ulong realOrUintptr(GoPtr<ulong> addr, ulong mask) => Interlocked.Or(ref addr.V, mask);
}
