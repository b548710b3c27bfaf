using System.Threading;

namespace go;

// Go's atomics are sequentially consistent, so a store is an exchange.
public static partial class sync_atomic_package
{
    public static partial int realLoadInt32(GoPtr addr) => Volatile.Read(ref addr.As<int>());
    public static partial void realStoreInt32(GoPtr addr, int val) => Interlocked.Exchange(ref addr.As<int>(), val);
    public static partial int realSwapInt32(GoPtr addr, int @new) => Interlocked.Exchange(ref addr.As<int>(), @new);
    public static partial bool realCompareAndSwapInt32(GoPtr addr, int old, int @new) => Interlocked.CompareExchange(ref addr.As<int>(), @new, old) == old;
    public static partial int realAddInt32(GoPtr addr, int delta) => Interlocked.Add(ref addr.As<int>(), delta);
    public static partial int realAndInt32(GoPtr addr, int mask) => Interlocked.And(ref addr.As<int>(), mask);
    public static partial int realOrInt32(GoPtr addr, int mask) => Interlocked.Or(ref addr.As<int>(), mask);

    public static partial long realLoadInt64(GoPtr addr) => Volatile.Read(ref addr.As<long>());
    public static partial void realStoreInt64(GoPtr addr, long val) => Interlocked.Exchange(ref addr.As<long>(), val);
    public static partial long realSwapInt64(GoPtr addr, long @new) => Interlocked.Exchange(ref addr.As<long>(), @new);
    public static partial bool realCompareAndSwapInt64(GoPtr addr, long old, long @new) => Interlocked.CompareExchange(ref addr.As<long>(), @new, old) == old;
    public static partial long realAddInt64(GoPtr addr, long delta) => Interlocked.Add(ref addr.As<long>(), delta);
    public static partial long realAndInt64(GoPtr addr, long mask) => Interlocked.And(ref addr.As<long>(), mask);
    public static partial long realOrInt64(GoPtr addr, long mask) => Interlocked.Or(ref addr.As<long>(), mask);

    public static partial uint realLoadUint32(GoPtr addr) => Volatile.Read(ref addr.As<uint>());
    public static partial void realStoreUint32(GoPtr addr, uint val) => Interlocked.Exchange(ref addr.As<uint>(), val);
    public static partial uint realSwapUint32(GoPtr addr, uint @new) => Interlocked.Exchange(ref addr.As<uint>(), @new);
    public static partial bool realCompareAndSwapUint32(GoPtr addr, uint old, uint @new) => Interlocked.CompareExchange(ref addr.As<uint>(), @new, old) == old;
    public static partial uint realAddUint32(GoPtr addr, uint delta) => Interlocked.Add(ref addr.As<uint>(), delta);
    public static partial uint realAndUint32(GoPtr addr, uint mask) => Interlocked.And(ref addr.As<uint>(), mask);
    public static partial uint realOrUint32(GoPtr addr, uint mask) => Interlocked.Or(ref addr.As<uint>(), mask);

    public static partial ulong realLoadUint64(GoPtr addr) => Volatile.Read(ref addr.As<ulong>());
    public static partial void realStoreUint64(GoPtr addr, ulong val) => Interlocked.Exchange(ref addr.As<ulong>(), val);
    public static partial ulong realSwapUint64(GoPtr addr, ulong @new) => Interlocked.Exchange(ref addr.As<ulong>(), @new);
    public static partial bool realCompareAndSwapUint64(GoPtr addr, ulong old, ulong @new) => Interlocked.CompareExchange(ref addr.As<ulong>(), @new, old) == old;
    public static partial ulong realAddUint64(GoPtr addr, ulong delta) => Interlocked.Add(ref addr.As<ulong>(), delta);
    public static partial ulong realAndUint64(GoPtr addr, ulong mask) => Interlocked.And(ref addr.As<ulong>(), mask);
    public static partial ulong realOrUint64(GoPtr addr, ulong mask) => Interlocked.Or(ref addr.As<ulong>(), mask);

    public static partial ulong realLoadUintptr(GoPtr addr) => Volatile.Read(ref addr.As<ulong>());
    public static partial void realStoreUintptr(GoPtr addr, ulong val) => Interlocked.Exchange(ref addr.As<ulong>(), val);
    public static partial ulong realSwapUintptr(GoPtr addr, ulong @new) => Interlocked.Exchange(ref addr.As<ulong>(), @new);
    public static partial bool realCompareAndSwapUintptr(GoPtr addr, ulong old, ulong @new) => Interlocked.CompareExchange(ref addr.As<ulong>(), @new, old) == old;
    public static partial ulong realAddUintptr(GoPtr addr, ulong delta) => Interlocked.Add(ref addr.As<ulong>(), delta);
    public static partial ulong realAndUintptr(GoPtr addr, ulong mask) => Interlocked.And(ref addr.As<ulong>(), mask);
    public static partial ulong realOrUintptr(GoPtr addr, ulong mask) => Interlocked.Or(ref addr.As<ulong>(), mask);
}
