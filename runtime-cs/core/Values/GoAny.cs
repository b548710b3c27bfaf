using System.Runtime.CompilerServices;

namespace go;

/// <summary>
/// Any Go interface value. Data is the object itself for a map, channel or function,
/// the owner for a pointer with no offset, and otherwise a box that never changes.
/// </summary>
public readonly struct GoAny(GoType? type, object? data)
{
    public readonly GoType? Type = type;
    public readonly object? Data = data;

    public bool IsNil => Type is null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static GoAny Of<T>(GoType type, T value) => new(type, new GoBox<T> { V = value });

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static GoAny OfPointer(GoType type, GoPtr pointer) =>
        new(type, pointer.Offset == 0 ? pointer.Owner : new InteriorPointer(pointer));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Unbox<T>(object? data) => Unsafe.As<GoBox<T>>(data)!.V;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static GoPtr UnboxPointer(object? data) => data is InteriorPointer interior ? interior.Pointer : new GoPtr(data, 0);

    /// <summary>The value held, whose CLR type the caller vouches for.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Value<T>()
    {
        if (typeof(T) == typeof(GoPtr))
        {
            GoPtr pointer = UnboxPointer(Data);
            return Unsafe.As<GoPtr, T>(ref pointer);
        }
        object? held = Data;
        return typeof(T).IsValueType ? Unbox<T>(held) : Unsafe.As<object?, T>(ref held);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Assert<T>(GoType wanted, GoType from) => Type == wanted ? Value<T>() : throw GoErrors.Assertion(from, Type, wanted);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public (T, bool) TryAssert<T>(GoType wanted) => Type == wanted ? (Value<T>(), true) : default;

    public GoAny AssertInterface(GoType wanted, GoType from) =>
        Type is not null && Type.Implements(wanted) ? this : throw GoErrors.Assertion(from, Type, wanted);

    public (GoAny, bool) TryAssertInterface(GoType wanted) => Type is not null && Type.Implements(wanted) ? (this, true) : default;

    /// <summary>Panics, as a method value of a nil interface does.</summary>
    public GoAny NotNil() => Type is null ? throw GoErrors.NilDereference() : this;

    public static bool operator ==(GoAny a, GoAny b) => a.Type == b.Type && (a.Type is null || a.Type.EqualData(a.Data, b.Data));

    public static bool operator !=(GoAny a, GoAny b) => !(a == b);

    public override bool Equals(object? obj) => obj is GoAny other && this == other;

    public override int GetHashCode() => (int)GoHash.Interface(this, 0);

    /// <summary>For .NET callers: the result of Error or String if the value has one, as a panic would print it.</summary>
    public override string ToString() => Go.PanicText(this);

    private sealed class InteriorPointer(GoPtr pointer)
    {
        public readonly GoPtr Pointer = pointer;
    }
}
