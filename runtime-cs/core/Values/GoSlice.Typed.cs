using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>A Go slice, laid out as a <see cref="GoSlice"/>.</summary>
[CollectionBuilder(typeof(GoSlice), nameof(GoSlice.Gather))]
public readonly struct GoSlice<T> : IEnumerable<T>
{
    private const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

    private readonly object? owner;
    private readonly int offset;
    private readonly int length;
    private readonly int capacity;

    internal GoSlice(object? owner, int offset, int length, int capacity) =>
        (this.owner, this.offset, this.length, this.capacity) = (owner, offset, length, capacity);

    public long Len => length;

    public long Cap => capacity;

    public GoPtr<T> Data => new(owner, offset);

    public GoSlice Untyped => new(owner, offset, length, capacity);

    public Span<T> Span
    {
        [MethodImpl(Inline)]
        get => length == 0 ? default : MemoryMarshal.CreateSpan(ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Unsafe.As<RawObject>(owner)!.Data, offset)), length);
    }

    /// <summary>The elements with their indices.</summary>
    public GoIndexed<T> Indexed => new(Untyped);

    public ref T this[long index]
    {
        [MethodImpl(Inline)]
        get
        {
            if ((ulong)index >= (uint)length)
            {
                GoErrors.ThrowIndex(index, length);
            }
            return ref Unsafe.Add(ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Unsafe.As<RawObject>(owner)!.Data, offset)), (nint)index);
        }
    }

    /// <summary>The same slice, for a type with the same layout.</summary>
    public GoSlice<TOther> Cast<TOther>() => new(owner, offset, length, capacity);

    [MethodImpl(Inline)]
    public GoPtr<T> AddressAt(long index)
    {
        if ((ulong)index >= (uint)length)
        {
            GoErrors.ThrowIndex(index, length);
        }
        return new(owner, offset + ((nint)index * Unsafe.SizeOf<T>()));
    }

    [MethodImpl(Inline)]
    public GoSlice<T> Sub(long low) => Cut(low, length, "capacity");

    [MethodImpl(Inline)]
    public GoSlice<T> Sub(long low, long high) => Cut(low, high, "capacity");

    public GoSlice<T> Sub(long low, long high, long max) => Cut(low, high, max, "capacity");

    /// <summary>Slices what stands for an array, whose errors speak of its length.</summary>
    [MethodImpl(Inline)]
    public GoSlice<T> SubArray(long low, long high) => Cut(low, high, "length");

    public GoSlice<T> SubArray(long low, long high, long max) => Cut(low, high, max, "length");

    /// <summary>Go's append: the result is the longer slice.</summary>
    [MethodImpl(Inline)]
    public GoSlice<T> Append(T value)
    {
        GoSlice<T> slice = length == capacity ? Grown(length + 1L) : this;
        Unsafe.Add(ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Unsafe.As<RawObject>(slice.owner)!.Data, slice.offset)), slice.length) = value;
        return new(slice.owner, slice.offset, slice.length + 1, slice.capacity);
    }

    public GoSlice<T> AppendAll(ReadOnlySpan<T> more)
    {
        long needed = (long)length + more.Length;
        GoSlice<T> slice = needed > capacity ? Grown(needed) : this;
        var longer = new GoSlice<T>(slice.owner, slice.offset, (int)needed, slice.capacity);
        more.CopyTo(longer.Span[slice.length..]);
        return longer;
    }

    /// <summary>Go's append(s, make([]T, count)...), which allocates at most once.</summary>
    public GoSlice<T> AppendZeros(long count)
    {
        if ((ulong)count <= (ulong)(capacity - length))
        {
            var longer = new GoSlice<T>(owner, offset, length + (int)count, capacity);
            longer.Span[length..].Clear();
            return longer;
        }
        GoMemory.CheckSlice(count, count, Unsafe.SizeOf<T>());
        return Grown(length + count).Sub(0, length + count);
    }

    public void Clear() => Span.Clear();

    /// <summary>The conversion to a pointer to an array.</summary>
    public GoPtr<TArray> ArrayPointer<TArray>(long count) => count <= length
        ? new(owner, offset)
        : length < 0 ? Go.Unsupported<GoPtr<TArray>>("an array from a slice of empty elements that is too long to store")
        : throw GoErrors.Runtime($"cannot convert slice with length {length} to array or pointer to array with length {count}");

    public GoElements<T> GetEnumerator() => new(Untyped);

    IEnumerator<T> IEnumerable<T>.GetEnumerator()
    {
        foreach (T element in this)
        {
            yield return element;
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

    public static implicit operator GoSlice<T>(GoNil _) => default;

    /// <summary>Go sees the array itself, and can change it.</summary>
    public static implicit operator GoSlice<T>(T[]? elements) => elements is null ? default : GoSlice.Of(elements);

    /// <summary>Go gets a copy, since it may keep the slice.</summary>
    public static implicit operator GoSlice<T>(ReadOnlySpan<T> elements) => GoSlice.Gather(elements);

    [Obsolete("Go would write to a copy. Pass an array, or a ReadOnlySpan.", error: true)]
    public static implicit operator GoSlice<T>(Span<T> elements) => GoSlice.Gather<T>(elements);

    public static implicit operator GoSlice(GoSlice<T> slice) => slice.Untyped;

    public static bool operator ==(GoSlice<T> a, GoNil _) => a.owner is null;

    public static bool operator !=(GoSlice<T> a, GoNil _) => a.owner is not null;

    /// <summary>Whether the other is the same view of the same array.</summary>
    public override bool Equals(object? obj) => obj is GoSlice<T> other && Data == other.Data && (length, capacity) == (other.length, other.capacity);

    public override int GetHashCode() => HashCode.Combine(Data, length);

    // As in Go, a slice with no capacity left does not point past its array.
    [MethodImpl(Inline)]
    private GoSlice<T> Cut(long low, long high, string limitName)
    {
        if ((ulong)high > (uint)capacity || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, capacity, limitName);
        }
        return new(owner, (int)low == capacity ? offset : offset + ((int)low * Unsafe.SizeOf<T>()), (int)(high - low), capacity - (int)low);
    }

    private GoSlice<T> Cut(long low, long high, long max, string limitName)
    {
        if ((ulong)max > (uint)capacity || (ulong)high > (ulong)max || (ulong)low > (ulong)high)
        {
            GoErrors.ThrowSlice(low, high, max, capacity, limitName);
        }
        return new(owner, low == max ? offset : offset + ((int)low * Unsafe.SizeOf<T>()), (int)(high - low), (int)(max - low));
    }

    // The element's size in Go decides the capacity.
    private GoSlice<T> Grown(long needed)
    {
        long goSize = typeof(T).IsPrimitive ? Unsafe.SizeOf<T>() : GoLayout.Of<T>().GoSize;
        long wanted = GoMemory.GrownCapacity(capacity, needed, goSize, RuntimeHelpers.IsReferenceOrContainsReferences<T>());
        GoSlice<T> grown = GoMemory.MakeSlice<T>(length, Math.Max(needed, Math.Min(wanted, GoMemory.MaxBytes / Unsafe.SizeOf<T>())));
        Span.CopyTo(grown.Span);
        return grown;
    }
}
