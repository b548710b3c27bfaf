using System.Runtime.CompilerServices;

namespace go;

/// <summary>Stands for a type that C# cannot name, as in the middle of Go's <c>type S []S</c>.</summary>
public struct GoUntyped;

/// <summary>
/// A Go pointer, laid out as a <see cref="GoPtr"/>. A struct's fields and methods are extensions of it,
/// which a member here would hide: the converter's pointerMembers lists them all.
/// </summary>
public readonly struct GoPtr<T>
{
    private readonly object? owner;
    private readonly nint offset;

    internal GoPtr(object? owner, nint offset) => (this.owner, this.offset) = (owner, offset);

    /// <summary>The variable pointed at.</summary>
    public ref T V
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => ref Unsafe.As<byte, T>(ref Unsafe.Add(ref Unsafe.As<RawObject>(owner)!.Data, offset));
    }

    public GoPtr Untyped => new(owner, offset);

    /// <summary>The same address, for a type with the same layout.</summary>
    public GoPtr<TOther> Cast<TOther>() => new(owner, offset);

    public GoPtr<T> NotNil() => owner is null ? throw GoErrors.NilDereference() : this;

    /// <summary>A pointer to a part of the same object.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoPtr<TPart> Inner<TPart>(ref TPart part) =>
        new(owner, Unsafe.ByteOffset(ref Unsafe.As<RawObject>(owner)!.Data, ref Unsafe.As<TPart, byte>(ref part)));

    /// <summary>An element of the array pointed at, even if the CLR cannot have its type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref TElement At<TElement>(long index, long length) =>
        ref Go.Element<TElement>(ref Unsafe.Add(ref Unsafe.As<RawObject>(owner)!.Data, offset), index, length);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoPtr<TElement> AddressAt<TElement>(long index, long length) => Inner(ref At<TElement>(index, length));

    /// <summary>All of the array pointed at.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public GoSlice<TElement> AsSlice<TElement>(long length) => Untyped.Slice(length).Typed<TElement>();

    public static implicit operator GoPtr<T>(GoNil _) => default;

    public static implicit operator GoPtr(GoPtr<T> pointer) => new(pointer.owner, pointer.offset);

    /// <summary>For a pointer to a struct that a package declares.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static implicit operator GoAny(GoPtr<T> pointer) => GoAny.OfPointer(GoDeclared<T>.Pointer, new(pointer.owner, pointer.offset));

    public static bool operator ==(GoPtr<T> a, GoNil _) => a.owner is null;

    public static bool operator !=(GoPtr<T> a, GoNil _) => a.owner is not null;

    public static bool operator ==(GoPtr<T> a, GoPtr<T> b) => a.owner == b.owner && a.offset == b.offset;

    public static bool operator !=(GoPtr<T> a, GoPtr<T> b) => a.owner != b.owner || a.offset != b.offset;

    public override bool Equals(object? obj) => obj is GoPtr<T> other && this == other;

    public override int GetHashCode() => Untyped.GetHashCode();
}
