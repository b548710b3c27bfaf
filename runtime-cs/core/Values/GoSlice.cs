using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>Any Go slice. The caller names the element type at each use.</summary>
public readonly struct GoSlice(object? owner, int offset, int length, int capacity)
{
    public readonly object? Owner = owner;
    public readonly int Offset = offset;
    public readonly int Length = length;
    public readonly int Capacity = capacity;

    public long Len => Length;

    public long Cap => Capacity;

    public bool IsNil => Owner is null;

    public GoPtr Data => new(Owner, Offset);

    /// <summary>A slice over the array itself, not a copy.</summary>
    public static GoSlice Of<T>(params T[] elements) => new(elements, RawObject.ArrayStart, elements.Length, elements.Length);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span<T> Span<T>() => Length == 0 ? default : MemoryMarshal.CreateSpan(ref Data.As<T>(), Length);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref T At<T>(long index)
    {
        if ((ulong)index >= (uint)Length)
        {
            GoErrors.ThrowIndex(index, Length);
        }
        return ref Unsafe.Add(ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Unsafe.As<RawObject>(Owner)!.Data, Offset)), (nint)index);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoPtr Address<T>(long index)
    {
        if ((ulong)index >= (uint)Length)
        {
            GoErrors.ThrowIndex(index, Length);
        }
        return new(Owner, Offset + ((nint)index * Unsafe.SizeOf<T>()));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoSlice Sub<T>(long low) => Sub(low, Length, Unsafe.SizeOf<T>());

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoSlice Sub<T>(long low, long high) => Sub(low, high, Unsafe.SizeOf<T>());

    public GoSlice Sub<T>(long low, long high, long max) => Sub(low, high, max, Unsafe.SizeOf<T>());

    /// <summary>Slices what stands for an array, whose errors speak of its length.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoSlice SubArray<T>(long low, long high) => Sub(low, high, Unsafe.SizeOf<T>(), "length");

    public GoSlice SubArray<T>(long low, long high, long max) => Sub(low, high, max, Unsafe.SizeOf<T>(), "length");

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoSlice Sub(long low, long high, int stride, string limitName = "capacity")
    {
        if ((ulong)high > (uint)Capacity || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, Capacity, limitName);
        }
        return Cut((int)low, (int)high, Capacity, stride);
    }

    public GoSlice Sub(long low, long high, long max, int stride, string limitName = "capacity")
    {
        if ((ulong)max > (uint)Capacity || (ulong)high > (ulong)max || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, max, Capacity, limitName);
        }
        return Cut((int)low, (int)high, (int)max, stride);
    }

    /// <summary>The conversion to a pointer to an array.</summary>
    public GoPtr ArrayPointer(long length) => length <= Length
        ? Data
        : Length < 0 ? Go.Unsupported<GoPtr>("an array from a slice of empty elements that is too long to store")
        : throw GoErrors.Runtime($"cannot convert slice with length {Length} to array or pointer to array with length {length}");

    // As in Go, a slice with no capacity left does not point past its array.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private GoSlice Cut(int low, int high, int max, int stride) =>
        new(Owner, low == max ? Offset : Offset + (low * stride), high - low, max - low);
}
