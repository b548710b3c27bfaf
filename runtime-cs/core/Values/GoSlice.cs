using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>A slice of any type, for code that learns the type at run time. Converted code has <see cref="GoSlice{T}"/>.</summary>
public readonly struct GoSlice(object? owner, int offset, int length, int capacity)
{
    public readonly object? Owner = owner;
    public readonly int Offset = offset;
    public readonly int Length = length;
    public readonly int Capacity = capacity;

    public GoPtr Data => new(Owner, Offset);

    /// <summary>A slice over the array itself, not a copy.</summary>
    public static GoSlice<T> Of<T>(params T[] elements) => new(elements, RawObject.ArrayStart, elements.Length, elements.Length);

    /// <summary>A variadic function's arguments, or a collection expression: a copy, which is nil if it is empty.</summary>
    public static GoSlice<T> Gather<T>(ReadOnlySpan<T> elements) => elements.IsEmpty ? default : Of(elements.ToArray());

    /// <summary>The caller vouches for the type.</summary>
    public GoSlice<T> Typed<T>() => new(Owner, Offset, Length, Capacity);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Span<T> Span<T>() => Length == 0 ? default : MemoryMarshal.CreateSpan(ref Data.As<T>(), Length);

    public GoSlice WithLength(int count) => new(Owner, Offset, count, Capacity);
}
