using System.Runtime.CompilerServices;

namespace go;

// The operators whose C# forms throw, mask or saturate where Go's do not.
public static partial class Go
{
    private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

    [MethodImpl(Inline)]
    public static long Div(long a, long b) => b == -1 ? -a : a / b;

    [MethodImpl(Inline)]
    public static int Div(int a, int b) => b == -1 ? -a : a / b;

    [MethodImpl(Inline)]
    public static long Rem(long a, long b) => b == -1 ? 0 : a % b;

    [MethodImpl(Inline)]
    public static int Rem(int a, int b) => b == -1 ? 0 : a % b;

    /// <summary>An unsigned index or bound.</summary>
    [MethodImpl(Inline)]
    public static long Index(ulong index) => (long)index >= 0 ? (long)index : GoErrors.NoteUnsigned(index);

    /// <summary>A signed shift count.</summary>
    [MethodImpl(Inline)]
    public static ulong Count(long count) => count >= 0 ? (ulong)count : throw GoErrors.Runtime("negative shift amount");

    [MethodImpl(Inline)]
    public static long Shl(long a, ulong count) => count < 64 ? a << (int)count : 0;

    [MethodImpl(Inline)]
    public static ulong Shl(ulong a, ulong count) => count < 64 ? a << (int)count : 0;

    [MethodImpl(Inline)]
    public static long Shr(long a, ulong count) => a >> (count < 64 ? (int)count : 63);

    [MethodImpl(Inline)]
    public static ulong Shr(ulong a, ulong count) => count < 64 ? a >> (int)count : 0;

    /// <summary>Hides a constant from the C# compiler, which rejects overflow and division by zero in one.</summary>
    [MethodImpl(Inline)]
    public static T Variable<T>(T value) => value;

    // Out of range, these give what the processor does, as Go's do.
    [MethodImpl(Inline)]
    public static long ToInt64(double value) => double.ConvertToIntegerNative<long>(value);

    [MethodImpl(Inline)]
    public static int ToInt32(double value) => double.ConvertToIntegerNative<int>(value);

    [MethodImpl(Inline)]
    public static ulong ToUint64(double value) =>
        value < 9223372036854775808d ? (ulong)ToInt64(value) : (ulong)ToInt64(value - 9223372036854775808d) | (1UL << 63);

    public static GoString Min(GoString a, GoString b) => b < a ? b : a;

    public static GoString Max(GoString a, GoString b) => b > a ? b : a;
}
