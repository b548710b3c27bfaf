using System;
using System.Runtime.CompilerServices;

namespace go;

// Go's == on values of a type.
public sealed partial class GoType
{
    private bool? comparable;

    public bool IsComparable => comparable ??= Kind switch
    {
        GoKind.Slice or GoKind.Map or GoKind.Func => false,
        GoKind.Array => Elem.IsComparable,
        GoKind.Struct => System.Array.TrueForAll(Fields, member => member.Type.IsComparable),
        _ => true,
    };

    internal bool IsInteger => Kind is >= GoKind.Bool and <= GoKind.Uintptr;

    public bool Equal<T>(T a, T b) => Equal(ref Unsafe.As<T, byte>(ref a), ref Unsafe.As<T, byte>(ref b));

    /// <summary>The CLR cannot pass 64 KB or more by value.</summary>
    public bool EqualLarge<T>(in T a, in T b) => Equal(ref Unsafe.As<T, byte>(ref Unsafe.AsRef(in a)), ref Unsafe.As<T, byte>(ref Unsafe.AsRef(in b)));

    public bool Equal(ref byte a, ref byte b) => Kind switch
    {
        GoKind.Bool or GoKind.Int8 or GoKind.Uint8 => a == b,
        GoKind.Int16 or GoKind.Uint16 => Unsafe.As<byte, short>(ref a) == Unsafe.As<byte, short>(ref b),
        GoKind.Int32 or GoKind.Uint32 => Unsafe.As<byte, int>(ref a) == Unsafe.As<byte, int>(ref b),
        GoKind.Float32 => Unsafe.As<byte, float>(ref a) == Unsafe.As<byte, float>(ref b),
        GoKind.Float64 => Unsafe.As<byte, double>(ref a) == Unsafe.As<byte, double>(ref b),
        GoKind.Complex64 => Unsafe.As<byte, GoComplex64>(ref a) == Unsafe.As<byte, GoComplex64>(ref b),
        GoKind.Complex128 => Unsafe.As<byte, GoComplex128>(ref a) == Unsafe.As<byte, GoComplex128>(ref b),
        GoKind.String => Unsafe.As<byte, GoString>(ref a) == Unsafe.As<byte, GoString>(ref b),
        GoKind.Pointer or GoKind.UnsafePointer => Unsafe.As<byte, GoPtr>(ref a) == Unsafe.As<byte, GoPtr>(ref b),
        GoKind.Interface => Unsafe.As<byte, GoAny>(ref a) == Unsafe.As<byte, GoAny>(ref b),
        GoKind.Chan => Unsafe.As<byte, object>(ref a) == Unsafe.As<byte, object>(ref b),
        GoKind.Array => EqualElements(ref a, ref b),
        GoKind.Struct => EqualFields(ref a, ref b),
        GoKind.Slice or GoKind.Map or GoKind.Func => throw Uncomparable(),
        _ => Unsafe.As<byte, long>(ref a) == Unsafe.As<byte, long>(ref b),
    };

    /// <summary>Compares the Data of two interface values of this type.</summary>
    internal bool EqualData(object? a, object? b) => Kind switch
    {
        GoKind.Pointer or GoKind.UnsafePointer => a == b || GoAny.UnboxPointer(a) == GoAny.UnboxPointer(b),
        GoKind.Chan => a == b,
        _ => IsComparable ? Equal(ref Unsafe.As<RawObject>(a)!.Data, ref Unsafe.As<RawObject>(b)!.Data) : throw Uncomparable(),
    };

    internal ReadOnlySpan<byte> ArrayBytes(ref byte array) =>
        System.Runtime.InteropServices.MemoryMarshal.CreateReadOnlySpan(ref array, (int)Length * Elem.Storage.Size);

    private Exception Uncomparable() => GoErrors.Runtime($"comparing uncomparable type {this}");

    private bool EqualElements(ref byte a, ref byte b)
    {
        if (Elem.IsInteger)
        {
            return ArrayBytes(ref a).SequenceEqual(ArrayBytes(ref b));
        }
        int stride = Elem.Storage.Size;
        for (int i = 0; i < Length; i++)
        {
            if (!Elem.Equal(ref Unsafe.Add(ref a, i * stride), ref Unsafe.Add(ref b, i * stride)))
            {
                return false;
            }
        }
        return true;
    }

    private bool EqualFields(ref byte a, ref byte b)
    {
        GoField[] members = Fields;
        int[] offsets = FieldOffsets;
        for (int i = 0; i < members.Length; i++)
        {
            if (members[i].Name != "_" && !members[i].Type.Equal(ref Unsafe.Add(ref a, offsets[i]), ref Unsafe.Add(ref b, offsets[i])))
            {
                return false;
            }
        }
        return true;
    }
}
