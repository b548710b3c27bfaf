using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

// goSize is the element's size in Go, which decides the capacity that append gives.
public static partial class Go
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref T Element<T>(ref byte array, long index, long length)
    {
        if ((ulong)index >= (ulong)length)
        {
            GoErrors.ThrowIndex(index, length);
        }
        return ref Unsafe.Add(ref Unsafe.As<byte, T>(ref array), (nint)index);
    }

    /// <summary>Assigns an array, which may overlap its source if either came from a slice. The CLR's own copy assumes not.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Assign<T>(ref T to, in T from) => new ReadOnlySpan<T>(in from).CopyTo(new Span<T>(ref to));

    /// <summary>An array that starts with these elements.</summary>
    public static TArray Array<TArray, T>(params ReadOnlySpan<T> elements)
    {
        TArray array = default!;
        elements.CopyTo(MemoryMarshal.CreateSpan(ref Unsafe.As<TArray, T>(ref array), elements.Length));
        return array;
    }

    /// <summary>A slice of structs or arrays, from the numbers in them. Constant data costs the JIT nothing.</summary>
    public static GoSlice Table<T, TNumber>(ReadOnlySpan<TNumber> numbers)
    {
        var rows = new T[numbers.Length * Unsafe.SizeOf<TNumber>() / Unsafe.SizeOf<T>()];
        numbers.CopyTo(MemoryMarshal.CreateSpan(ref Unsafe.As<T, TNumber>(ref rows[0]), numbers.Length));
        return GoSlice.Of(rows);
    }

    public static GoSlice Make<T>(long length) => GoMemory.MakeSlice<T>(length, length);

    public static GoSlice Make<T>(long length, long capacity) => GoMemory.MakeSlice<T>(length, capacity);

    public static void Clear<T>(GoSlice slice) => slice.Span<T>().Clear();

    public static long Copy<T>(GoSlice to, GoSlice from)
    {
        int count = Math.Min(to.Length, from.Length);
        from.Span<T>()[..count].CopyTo(to.Span<T>());
        return count;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static GoSlice AppendOne<T>(GoSlice slice, T value, long goSize)
    {
        if (slice.Length == slice.Capacity)
        {
            slice = Grow<T>(slice, slice.Len + 1, goSize);
        }
        Unsafe.Add(ref slice.Data.As<T>(), slice.Length) = value;
        return new GoSlice(slice.Owner, slice.Offset, slice.Length + 1, slice.Capacity);
    }

    public static GoSlice Append<T>(GoSlice slice, ReadOnlySpan<T> more, long goSize)
    {
        long needed = slice.Len + more.Length;
        if (needed > slice.Capacity)
        {
            slice = Grow<T>(slice, needed, goSize);
        }
        var longer = new GoSlice(slice.Owner, slice.Offset, (int)needed, slice.Capacity);
        more.CopyTo(longer.Span<T>()[slice.Length..]);
        return longer;
    }

    public static GoSlice UnsafeSlice(GoPtr data, long length, long goSize)
    {
        if (length < 0 || (goSize > 0 && length > (1L << 48) / goSize))
        {
            throw GoErrors.Runtime("unsafe.Slice: len out of range");
        }
        if (data.IsNil)
        {
            return length == 0 ? default : throw GoErrors.Runtime("unsafe.Slice: ptr is nil and len is not zero");
        }
        return data.Slice(length);
    }

    private static GoSlice Grow<T>(GoSlice slice, long needed, long goSize)
    {
        long capacity = GoMemory.GrownCapacity(slice.Capacity, needed, goSize, RuntimeHelpers.IsReferenceOrContainsReferences<T>());
        GoSlice grown = GoMemory.MakeSlice<T>(slice.Length, Math.Max(needed, Math.Min(capacity, GoMemory.MaxBytes / Unsafe.SizeOf<T>())));
        slice.Span<T>().CopyTo(grown.Span<T>());
        return grown;
    }
}
