using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>One Go variable on the heap.</summary>
public sealed class GoBox<T>
{
    public T V = default!;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoBox()
    {
        if (TestAllocations.Measuring != 0)
        {
            TestAllocations.Note(this, Unsafe.SizeOf<T>());
        }
    }

    public GoPtr<T> Pointer => new(this, 0);
}

/// <summary>An unsafe.Pointer, and what any pointer is made of: an object that the collector knows, and a byte offset into its data.</summary>
public readonly struct GoPtr(object? owner, nint offset) : IEquatable<GoPtr>
{
    public readonly object? Owner = owner;
    public readonly nint Offset = offset;

    public bool IsNil => Owner is null;

    /// <summary>The variable pointed at. The caller vouches for its type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref T As<T>() => ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Unsafe.As<RawObject>(Owner)!.Data, Offset));

    /// <summary>The caller vouches for the type.</summary>
    public GoPtr<T> Typed<T>() => new(Owner, Offset);

    /// <summary>All of the array pointed at.</summary>
    public GoSlice Slice(long length)
    {
        if (Owner is null)
        {
            throw GoErrors.NilDereference();
        }
        int held = (int)Math.Min(length, int.MaxValue);
        return new GoSlice(Owner, NarrowOffset, held, held);
    }

    public GoPtr Add(long bytes) => Owner is null ? GoAddress.ToPointer((ulong)bytes) : new(Owner, Offset + (nint)bytes);

    /// <summary>As Add, but nil stays nil.</summary>
    public GoPtr Shifted(int bytes) => Owner is null ? default : new(Owner, Offset + bytes);

    internal int NarrowOffset =>
        Offset == (int)Offset ? (int)Offset : Go.Unsupported<int>("a slice or string over memory that Go did not allocate");

    public static implicit operator GoPtr(GoNil _) => default;

    public static bool operator ==(GoPtr a, GoNil _) => a.IsNil;

    public static bool operator !=(GoPtr a, GoNil _) => !a.IsNil;

    public static bool operator ==(GoPtr a, GoPtr b) => a.Owner == b.Owner && a.Offset == b.Offset;

    public static bool operator !=(GoPtr a, GoPtr b) => a.Owner != b.Owner || a.Offset != b.Offset;

    public bool Equals(GoPtr other) => this == other;

    public override bool Equals(object? obj) => obj is GoPtr other && this == other;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Owner) + (int)Offset;
}

/// <summary>
/// A view of any object that gives the start of its data. Never instantiated. The JIT assumes that a field
/// of one class is never a field of another, unless it overlaps a second field: so this one does.
/// </summary>
[StructLayout(LayoutKind.Explicit)]
internal sealed class RawObject
{
    /// <summary>A CLR array's elements come after its length.</summary>
    public const int ArrayStart = 8;

    [FieldOffset(0)]
    public byte Data = 0;

    [FieldOffset(0)]
    public byte Overlap = 0;
}
