using System.Threading;

namespace go;

// Go's atomics are sequentially consistent, so a store is an exchange.
public static partial class sync_atomic_package
{
    public static partial int LoadInt32(GoPtr addr) => Volatile.Read(ref addr.As<int>());
    public static partial void StoreInt32(GoPtr addr, int val) => Interlocked.Exchange(ref addr.As<int>(), val);
    public static partial int SwapInt32(GoPtr addr, int @new) => Interlocked.Exchange(ref addr.As<int>(), @new);
    public static partial bool CompareAndSwapInt32(GoPtr addr, int old, int @new) => Interlocked.CompareExchange(ref addr.As<int>(), @new, old) == old;
    public static partial int AddInt32(GoPtr addr, int delta) => Interlocked.Add(ref addr.As<int>(), delta);
    public static partial int AndInt32(GoPtr addr, int mask) => Interlocked.And(ref addr.As<int>(), mask);
    public static partial int OrInt32(GoPtr addr, int mask) => Interlocked.Or(ref addr.As<int>(), mask);

    public static partial long LoadInt64(GoPtr addr) => Volatile.Read(ref addr.As<long>());
    public static partial void StoreInt64(GoPtr addr, long val) => Interlocked.Exchange(ref addr.As<long>(), val);
    public static partial long SwapInt64(GoPtr addr, long @new) => Interlocked.Exchange(ref addr.As<long>(), @new);
    public static partial bool CompareAndSwapInt64(GoPtr addr, long old, long @new) => Interlocked.CompareExchange(ref addr.As<long>(), @new, old) == old;
    public static partial long AddInt64(GoPtr addr, long delta) => Interlocked.Add(ref addr.As<long>(), delta);
    public static partial long AndInt64(GoPtr addr, long mask) => Interlocked.And(ref addr.As<long>(), mask);
    public static partial long OrInt64(GoPtr addr, long mask) => Interlocked.Or(ref addr.As<long>(), mask);

    public static partial uint LoadUint32(GoPtr addr) => Volatile.Read(ref addr.As<uint>());
    public static partial void StoreUint32(GoPtr addr, uint val) => Interlocked.Exchange(ref addr.As<uint>(), val);
    public static partial uint SwapUint32(GoPtr addr, uint @new) => Interlocked.Exchange(ref addr.As<uint>(), @new);
    public static partial bool CompareAndSwapUint32(GoPtr addr, uint old, uint @new) => Interlocked.CompareExchange(ref addr.As<uint>(), @new, old) == old;
    public static partial uint AddUint32(GoPtr addr, uint delta) => Interlocked.Add(ref addr.As<uint>(), delta);
    public static partial uint AndUint32(GoPtr addr, uint mask) => Interlocked.And(ref addr.As<uint>(), mask);
    public static partial uint OrUint32(GoPtr addr, uint mask) => Interlocked.Or(ref addr.As<uint>(), mask);

    public static partial ulong LoadUint64(GoPtr addr) => Volatile.Read(ref addr.As<ulong>());
    public static partial void StoreUint64(GoPtr addr, ulong val) => Interlocked.Exchange(ref addr.As<ulong>(), val);
    public static partial ulong SwapUint64(GoPtr addr, ulong @new) => Interlocked.Exchange(ref addr.As<ulong>(), @new);
    public static partial bool CompareAndSwapUint64(GoPtr addr, ulong old, ulong @new) => Interlocked.CompareExchange(ref addr.As<ulong>(), @new, old) == old;
    public static partial ulong AddUint64(GoPtr addr, ulong delta) => Interlocked.Add(ref addr.As<ulong>(), delta);
    public static partial ulong AndUint64(GoPtr addr, ulong mask) => Interlocked.And(ref addr.As<ulong>(), mask);
    public static partial ulong OrUint64(GoPtr addr, ulong mask) => Interlocked.Or(ref addr.As<ulong>(), mask);

    public static partial ulong LoadUintptr(GoPtr addr) => Volatile.Read(ref addr.As<ulong>());
    public static partial void StoreUintptr(GoPtr addr, ulong val) => Interlocked.Exchange(ref addr.As<ulong>(), val);
    public static partial ulong SwapUintptr(GoPtr addr, ulong @new) => Interlocked.Exchange(ref addr.As<ulong>(), @new);
    public static partial bool CompareAndSwapUintptr(GoPtr addr, ulong old, ulong @new) => Interlocked.CompareExchange(ref addr.As<ulong>(), @new, old) == old;
    public static partial ulong AddUintptr(GoPtr addr, ulong delta) => Interlocked.Add(ref addr.As<ulong>(), delta);
    public static partial ulong AndUintptr(GoPtr addr, ulong mask) => Interlocked.And(ref addr.As<ulong>(), mask);
    public static partial ulong OrUintptr(GoPtr addr, ulong mask) => Interlocked.Or(ref addr.As<ulong>(), mask);
}
