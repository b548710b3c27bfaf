using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>
/// A view of a slice whose elements have size zero, which Go lets grow to any length. One that is too
/// long to store has a Length of -1, and keeps its length and capacity in its owner.
/// </summary>
public readonly struct GoEmptySlice(GoSlice slice)
{
    private const long MaxStoredBytes = 1 << 26;

    public long Len => slice.Owner is Extent extent ? extent.Length : slice.Length;

    public long Cap => slice.Owner is Extent extent ? extent.Capacity : slice.Capacity;

    private bool IsStored => slice.Owner is not Extent;

    public static GoSlice Make<T>(long length) => Make<T>(length, length);

    public static GoSlice Make<T>(long length, long capacity)
    {
        if (length < 0 || capacity < length)
        {
            throw GoErrors.Runtime($"makeslice: {(length < 0 ? "len" : "cap")} out of range");
        }
        return capacity <= MaxStoredBytes / Unsafe.SizeOf<T>()
            ? Shared<T>.Holding(capacity).Sub<T>(0, length, capacity)
            : new GoSlice(new Extent(length, capacity), 0, -1, 0);
    }

    public ref T At<T>(long index) => ref Address<T>(index).As<T>();

    public GoPtr Address<T>(long index)
    {
        if ((ulong)index >= (ulong)Len)
        {
            GoErrors.ThrowIndex(index, Len);
        }
        return IsStored ? slice.Address<T>(index) : new GoBox<T>().Pointer;
    }

    public GoSlice Sub<T>(long low) => Sub<T>(low, Len);

    public GoSlice Sub<T>(long low, long high)
    {
        if ((ulong)high > (ulong)Cap || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, Cap, "capacity");
        }
        return Sub<T>(low, high, Cap);
    }

    public GoSlice Sub<T>(long low, long high, long max)
    {
        if ((ulong)max > (ulong)Cap || (ulong)high > (ulong)max || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, max, Cap, "capacity");
        }
        return IsStored ? slice.Sub<T>(low, high, max) : Make<T>(high - low, max - low);
    }

    public GoSlice Append<T>(GoSlice more)
    {
        long needed = Len + new GoEmptySlice(more).Len;
        if (needed < 0)
        {
            throw GoErrors.Runtime("growslice: len out of range");
        }
        return needed <= Cap ? Sub<T>(0, needed) : Make<T>(needed);
    }

    public long CopyFrom(GoSlice source) => Math.Min(Len, new GoEmptySlice(source).Len);

    private sealed record Extent(long Length, long Capacity);

    // The elements hold nothing, so all slices can lie in one array.
    private static class Shared<T>
    {
        private static GoBox<GoSlice> largest = new() { V = Go.Make<T>(1) };

        public static GoSlice Holding(long count)
        {
            GoSlice known = largest.V;
            return count <= known.Length ? known : (largest = new() { V = Go.Make<T>(Math.Max(count, known.Len * 2)) }).V;
        }
    }
}
