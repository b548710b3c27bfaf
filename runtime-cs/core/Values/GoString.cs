using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace go;

/// <summary>A Go string: bytes that do not change. Its fields line up with a slice's.</summary>
public readonly struct GoString(object? owner, int offset, int length) : IEquatable<GoString>
{
    private static readonly byte[] EveryByte = CountUp();

    public readonly object? Owner = owner;
    public readonly int Offset = offset;
    public readonly int Length = length;

    /// <summary>Takes the array, which must not change afterwards.</summary>
    public GoString(byte[] bytes) : this(bytes, RawObject.ArrayStart, bytes.Length)
    {
    }

    public long Len => Length;

    public GoPtr Data => new(Owner, Offset);

    /// <summary>Each rune, with the index of its first byte.</summary>
    public GoStringRange Runes => new(this);

    public ReadOnlySpan<byte> Span
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Length == 0 ? default : MemoryMarshal.CreateReadOnlySpan(ref Data.As<byte>(), Length);
    }

    public byte this[long index]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            if ((ulong)index >= (uint)Length)
            {
                GoErrors.ThrowIndex(index, Length);
            }
            return Unsafe.Add(ref Unsafe.As<RawObject>(Owner)!.Data, Offset + (nint)index);
        }
    }

    public static GoString Copy(ReadOnlySpan<byte> bytes) => bytes.Length switch
    {
        0 => default,
        1 => new(EveryByte, RawObject.ArrayStart + bytes[0], 1),
        _ => new(TestAllocations.Noted(bytes.ToArray())),
    };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoString Sub(long low) => Sub(low, Length);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoString Sub(long low, long high)
    {
        if ((ulong)high > (uint)Length || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, Length, "length");
        }
        return new(Owner, Offset + (int)low, (int)(high - low));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Is(ReadOnlySpan<byte> bytes) => Length == bytes.Length && Span.SequenceEqual(bytes);

    public int CompareTo(GoString other) => Span.SequenceCompareTo(other.Span);

    public static GoString operator +(GoString a, GoString b)
    {
        if (a.Length == 0 || b.Length == 0)
        {
            return a.Length == 0 ? b : a;
        }
        byte[] joined = GC.AllocateUninitializedArray<byte>(GoMemory.CheckedBytes(a.Len + b.Len));
        a.Span.CopyTo(joined);
        b.Span.CopyTo(joined.AsSpan(a.Length));
        return new(TestAllocations.Noted(joined));
    }

    public static bool operator ==(GoString a, GoString b) => a.Is(b.Span);

    public static bool operator !=(GoString a, GoString b) => !a.Is(b.Span);

    public static bool operator <(GoString a, GoString b) => a.CompareTo(b) < 0;

    public static bool operator <=(GoString a, GoString b) => a.CompareTo(b) <= 0;

    public static bool operator >(GoString a, GoString b) => a.CompareTo(b) > 0;

    public static bool operator >=(GoString a, GoString b) => a.CompareTo(b) >= 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static implicit operator GoString(string text) => text.Length == 0 ? default : new(GoLiterals.Encode(text));

    public static implicit operator string(GoString text) => text.ToString();

    public override string ToString() => Encoding.UTF8.GetString(Span);

    public bool Equals(GoString other) => this == other;

    public override bool Equals(object? obj) => obj is GoString other && this == other;

    public override int GetHashCode() => (int)GoHash.Bytes(Span, 0);

    private static byte[] CountUp()
    {
        byte[] bytes = new byte[256];
        for (int i = 0; i < bytes.Length; i++)
        {
            bytes[i] = (byte)i;
        }
        return bytes;
    }
}
