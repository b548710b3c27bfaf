using System;
using System.Runtime.CompilerServices;

namespace go;

public static class GoEmptySlice
{
    private const long MaxStoredBytes = 1 << 26;

    public static GoEmptySlice<T> Of<T>(GoSlice<T> slice) => new(slice);

    public static GoSlice<T> Make<T>(long length) => Make<T>(length, length);

    public static GoSlice<T> Make<T>(long length, long capacity)
    {
        if (length < 0 || capacity < length)
        {
            throw GoErrors.Runtime($"makeslice: {(length < 0 ? "len" : "cap")} out of range");
        }
        return capacity <= MaxStoredBytes / Unsafe.SizeOf<T>()
            ? Shared<T>.Holding(capacity).Sub(0, length, capacity)
            : new GoSlice<T>(new Extent(length, capacity), 0, -1, 0);
    }

    internal sealed record Extent(long Length, long Capacity);

    // The elements hold nothing, so all slices can lie in one array.
    private static class Shared<T>
    {
        private static GoBox<GoSlice<T>> largest = new() { V = Go.Make<T>(1) };

        public static GoSlice<T> Holding(long count)
        {
            GoSlice<T> known = largest.V;
            return count <= known.Len ? known : (largest = new() { V = Go.Make<T>(Math.Max(count, known.Len * 2)) }).V;
        }
    }
}

/// <summary>
/// A view of a slice whose elements have size zero, which Go lets grow to any length. One that is too
/// long to store has a length of -1, and keeps its length and capacity in its owner.
/// </summary>
public readonly struct GoEmptySlice<T>(GoSlice<T> slice)
{
    public long Len => Unstored?.Length ?? slice.Len;

    public long Cap => Unstored?.Capacity ?? slice.Cap;

    private GoEmptySlice.Extent? Unstored => slice.Untyped.Owner as GoEmptySlice.Extent;

    public ref T this[long index] => ref AddressAt(index).V;

    public GoPtr<T> AddressAt(long index)
    {
        if ((ulong)index >= (ulong)Len)
        {
            GoErrors.ThrowIndex(index, Len);
        }
        return Unstored is null ? slice.AddressAt(index) : Go.New<T>();
    }

    public GoSlice<T> Sub(long low) => Sub(low, Len);

    public GoSlice<T> Sub(long low, long high)
    {
        if ((ulong)high > (ulong)Cap || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, Cap, "capacity");
        }
        return Sub(low, high, Cap);
    }

    public GoSlice<T> Sub(long low, long high, long max)
    {
        if ((ulong)max > (ulong)Cap || (ulong)high > (ulong)max || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, max, Cap, "capacity");
        }
        return Unstored is null ? slice.Sub(low, high, max) : GoEmptySlice.Make<T>(high - low, max - low);
    }

    public GoSlice<T> Append(GoSlice<T> more)
    {
        long needed = Len + GoEmptySlice.Of(more).Len;
        if (needed < 0)
        {
            throw GoErrors.Runtime("growslice: len out of range");
        }
        return needed <= Cap ? Sub(0, needed) : GoEmptySlice.Make<T>(needed);
    }

    public long CopyFrom(GoSlice<T> source) => Math.Min(Len, GoEmptySlice.Of(source).Len);
}
