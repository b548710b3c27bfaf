using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>Hashes Go values so that equal ones hash alike.</summary>
public static class GoHash
{
    private static ulong notANumberCount;

    public static ulong Value(GoType type, ref byte value, ulong seed) => type.Kind switch
    {
        GoKind.Bool or GoKind.Int8 or GoKind.Uint8 => Mix(seed, value),
        GoKind.Int16 or GoKind.Uint16 => Mix(seed, Unsafe.As<byte, ushort>(ref value)),
        GoKind.Int32 or GoKind.Uint32 => Mix(seed, Unsafe.As<byte, uint>(ref value)),
        GoKind.Float32 => Float(Unsafe.As<byte, float>(ref value), seed),
        GoKind.Float64 => Float(Unsafe.As<byte, double>(ref value), seed),
        GoKind.Complex64 => Complex((GoComplex128)Unsafe.As<byte, GoComplex64>(ref value), seed),
        GoKind.Complex128 => Complex(Unsafe.As<byte, GoComplex128>(ref value), seed),
        GoKind.String => Bytes(Unsafe.As<byte, GoString>(ref value).Span, seed),
        GoKind.Pointer or GoKind.UnsafePointer => Mix(seed, (uint)Unsafe.As<byte, GoPtr>(ref value).GetHashCode()),
        GoKind.Chan => Mix(seed, (uint)RuntimeHelpers.GetHashCode(Unsafe.As<byte, object>(ref value))),
        GoKind.Interface => Interface(Unsafe.As<byte, GoAny>(ref value), seed),
        GoKind.Array => Elements(type, ref value, seed),
        GoKind.Struct => Fields(type, ref value, seed),
        GoKind.Slice or GoKind.Map or GoKind.Func => throw Unhashable(type),
        _ => Mix(seed, Unsafe.As<byte, ulong>(ref value)),
    };

    public static ulong Interface(GoAny value, ulong seed)
    {
        if (value.Type is not { } type)
        {
            return seed;
        }
        seed = Mix(seed, (uint)type.Id);
        return type.Kind switch
        {
            GoKind.Pointer or GoKind.UnsafePointer => Mix(seed, (uint)GoAny.UnboxPointer(value.Data).GetHashCode()),
            GoKind.Chan => Mix(seed, (uint)RuntimeHelpers.GetHashCode(value.Data)),
            _ => type.IsComparable ? Value(type, ref Unsafe.As<RawObject>(value.Data)!.Data, seed) : throw Unhashable(type),
        };
    }

    /// <summary>The type of the first value in an interface, within this one, that cannot be hashed.</summary>
    internal static GoType? UnhashableIn(GoType type, ref byte value)
    {
        if (type.Kind == GoKind.Interface && Unsafe.As<byte, GoAny>(ref value) is { Type: { } held } inner)
        {
            return !held.IsComparable ? held
                : held.Kind is GoKind.Array or GoKind.Struct ? UnhashableIn(held, ref Unsafe.As<RawObject>(inner.Data)!.Data) : null;
        }
        GoType? found = null;
        for (int i = 0; found is null && type.Kind == GoKind.Array && !type.Elem.IsInteger && i < type.Length; i++)
        {
            found = UnhashableIn(type.Elem, ref Unsafe.Add(ref value, i * type.Elem.Storage.Size));
        }
        for (int i = 0; found is null && type.Kind == GoKind.Struct && i < type.Fields.Length; i++)
        {
            found = type.Fields[i].Name == "_" ? null : UnhashableIn(type.Fields[i].Type, ref Unsafe.Add(ref value, type.FieldOffsets[i]));
        }
        return found;
    }

    public static ulong Bytes(ReadOnlySpan<byte> bytes, ulong seed)
    {
        ulong tail = (ulong)bytes.Length;
        for (; bytes.Length >= 8; bytes = bytes[8..])
        {
            seed = Mix(seed, MemoryMarshal.Read<ulong>(bytes));
        }
        foreach (byte next in bytes)
        {
            tail = (tail << 8) | next;
        }
        return Mix(seed, tail);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static ulong Mix(ulong seed, ulong word)
    {
        ulong mixed = (seed ^ word) * 0x9e37_79b9_7f4a_7c15;
        mixed = (mixed ^ (mixed >> 32)) * 0xd6e8_feb8_6659_fd93;
        return mixed ^ (mixed >> 29) ^ 0x5bd1_e995;
    }

    // Every NaN is a new key, so they are spread out and do not pile up in one bucket.
    private static ulong Float(double value, ulong seed) =>
        Mix(seed, value == 0 ? 0 : double.IsNaN(value) ? ++notANumberCount : BitConverter.DoubleToUInt64Bits(value));

    private static ulong Complex(GoComplex128 value, ulong seed) => Float(value.Imaginary, Float(value.Real, seed));

    private static ulong Elements(GoType type, ref byte array, ulong seed)
    {
        if (type.Elem.IsInteger)
        {
            return Bytes(type.ArrayBytes(ref array), seed);
        }
        for (int i = 0; i < type.Length; i++)
        {
            seed = Value(type.Elem, ref Unsafe.Add(ref array, i * type.Elem.Storage.Size), seed);
        }
        return seed;
    }

    private static ulong Fields(GoType type, ref byte value, ulong seed)
    {
        GoField[] fields = type.Fields;
        for (int i = 0; i < fields.Length; i++)
        {
            if (fields[i].Name != "_")
            {
                seed = Value(fields[i].Type, ref Unsafe.Add(ref value, type.FieldOffsets[i]), seed);
            }
        }
        return seed;
    }

    private static Exception Unhashable(GoType type) => GoErrors.Runtime($"hash of unhashable type {type}");
}
