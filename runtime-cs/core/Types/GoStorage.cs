using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>Allocates and moves values of one CLR type, for code that learns the type at run time.</summary>
public abstract class GoStorage(int size, bool holdsReferences)
{
    public readonly int Size = size;
    public readonly bool HoldsReferences = holdsReferences;

    public abstract GoPtr New();

    public abstract GoSlice MakeSlice(long length, long capacity);

    public abstract void Copy(ref byte to, ref byte from);

    /// <summary>As Copy, for two variables that may overlap.</summary>
    public abstract void Move(ref byte to, ref byte from);

    public abstract void Zero(ref byte value);

    /// <summary>Go's copy.</summary>
    public abstract long CopySlice(GoSlice to, GoSlice from);

    public abstract void Clear(GoSlice slice, int count);

    public abstract void Swap(GoSlice slice, long i, long j);

    public GoSlice Resized(GoSlice slice, int length)
    {
        GoSlice resized = MakeSlice(length, length);
        CopySlice(resized, slice);
        return resized;
    }
}

internal sealed class GoStorage<T>() : GoStorage(Unsafe.SizeOf<T>(), RuntimeHelpers.IsReferenceOrContainsReferences<T>())
{
    public override GoPtr New() => new(new GoBox<T>(), 0);

    public override GoSlice MakeSlice(long length, long capacity) => GoMemory.MakeSlice<T>(length, capacity);

    public override void Copy(ref byte to, ref byte from) => Unsafe.As<byte, T>(ref to) = Unsafe.As<byte, T>(ref from);

    public override void Move(ref byte to, ref byte from) => Go.Assign(ref Unsafe.As<byte, T>(ref to), in Unsafe.As<byte, T>(ref from));

    public override void Zero(ref byte value) => Unsafe.As<byte, T>(ref value) = default!;

    public override long CopySlice(GoSlice to, GoSlice from) => Go.Copy(to.Typed<T>(), from.Typed<T>());

    public override void Clear(GoSlice slice, int count) => slice.Span<T>()[..count].Clear();

    public override void Swap(GoSlice slice, long i, long j)
    {
        GoSlice<T> typed = slice.Typed<T>();
        (typed[i], typed[j]) = (typed[j], typed[i]);
    }
}
