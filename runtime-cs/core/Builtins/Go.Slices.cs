using System;
using System.Buffers.Text;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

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

    /// <summary>An array with these elements at these indices.</summary>
    public static TArray KeyedArray<TArray, T>(ReadOnlySpan<(long, T)> elements)
    {
        TArray array = default!;
        foreach (ref readonly (long Index, T Value) element in elements)
        {
            Unsafe.Add(ref Unsafe.As<TArray, T>(ref array), (nint)element.Index) = element.Value;
        }
        return array;
    }

    public static GoSlice<T> KeyedSlice<T>(long length, ReadOnlySpan<(long, T)> elements)
    {
        GoSlice<T> slice = Make<T>(length);
        foreach (ref readonly (long Index, T Value) element in elements)
        {
            slice[element.Index] = element.Value;
        }
        return slice;
    }

    /// <summary>A slice of structs or arrays, from the numbers in them. Constant data costs the JIT nothing.</summary>
    public static GoSlice<T> Table<T, TNumber>(ReadOnlySpan<TNumber> numbers)
    {
        var rows = new T[numbers.Length * Unsafe.SizeOf<TNumber>() / Unsafe.SizeOf<T>()];
        numbers.CopyTo(MemoryMarshal.CreateSpan(ref Unsafe.As<T, TNumber>(ref rows[0]), numbers.Length));
        return GoSlice.Of(rows);
    }

    /// <summary>A long table, which is decoded once and never moves. The text must lie in an assembly's data.</summary>
    public static unsafe ReadOnlySpan<T> Unpacked<T>(ReadOnlySpan<byte> base64)
        where T : struct
    {
        nint address = (nint)Unsafe.AsPointer(ref MemoryMarshal.GetReference(base64));
        if (!LongTables.ByAddress.TryGetValue(address, out ReadOnlyMemory<byte> table))
        {
            byte[] bytes = GC.AllocateUninitializedArray<byte>(Base64.GetMaxDecodedFromUtf8Length(base64.Length), pinned: true);
            Base64.DecodeFromUtf8(base64, bytes, out _, out int length);
            table = LongTables.ByAddress.GetOrAdd(address, bytes.AsMemory(0, length));
        }
        return MemoryMarshal.Cast<byte, T>(table.Span);
    }

    public static GoSlice<T> Make<T>(long length) => GoMemory.MakeSlice<T>(length, length);

    public static GoSlice<T> Make<T>(long length, long capacity) => GoMemory.MakeSlice<T>(length, capacity);

    public static long Copy<T>(GoSlice<T> to, GoSlice<T> from)
    {
        int count = (int)Math.Min(to.Len, from.Len);
        from.Span[..count].CopyTo(to.Span);
        return count;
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

    private static class LongTables
    {
        public static readonly ConcurrentDictionary<nint, ReadOnlyMemory<byte>> ByAddress = new();
    }
}
