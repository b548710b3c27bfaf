using System;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace go;

public static partial class math_bits_package
{
    public static partial error runtimeError(GoString text) => new(GoErrors.Value(text));

    public static partial long Len64(ulong x) => 64 - BitOperations.LeadingZeroCount(x);

    public static partial long TrailingZeros64(ulong x) => BitOperations.TrailingZeroCount(x);

    public static partial long OnesCount64(ulong x) => BitOperations.PopCount(x);

    public static partial uint RotateLeft32(uint x, long k) => BitOperations.RotateLeft(x, (int)k);

    public static partial ulong RotateLeft64(ulong x, long k) => BitOperations.RotateLeft(x, (int)k);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static partial (ulong, ulong) Mul64(ulong x, ulong y) => (Math.BigMul(x, y, out ulong _), x * y);
}
