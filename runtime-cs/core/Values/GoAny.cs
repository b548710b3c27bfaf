using System.Runtime.CompilerServices;

namespace go;

/// <summary>Marks <see cref="GoAny"/>, and the struct of each named interface, which holds only one.</summary>
public interface IGoInterface;

/// <summary>
/// Go's any, and what every interface value is made of. Data is the object itself for a map, channel
/// or function, the owner for a pointer with no offset, and otherwise a box that never changes.
/// </summary>
public readonly struct GoAny(GoType? type, object? data) : IGoInterface
{
    public readonly GoType? Type = type;
    public readonly object? Data = data;

    public bool IsNil => Type is null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static GoAny Of<T>(GoType type, T value) =>
        new(type, typeof(T) == typeof(long) || typeof(T) == typeof(ulong) || Unsafe.SizeOf<T>() == 1 ? Numbers<T>.Box(value) : new GoBox<T> { V = value });

    /// <summary>For a struct that a package declares.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static GoAny Of<T>(T value) => Of(GoDeclared<T>.Type, value);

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
        if (Unsafe.SizeOf<T>() == Unsafe.SizeOf<GoPtr>() && Type!.Kind is GoKind.Pointer or GoKind.UnsafePointer)
        {
            GoPtr pointer = UnboxPointer(Data);
            return Unsafe.As<GoPtr, T>(ref pointer);
        }
        object? held = Data;
        return Unsafe.SizeOf<T>() == Unsafe.SizeOf<object>() && Type!.Kind is GoKind.Map or GoKind.Chan or GoKind.Func
            ? Unsafe.As<object?, T>(ref held)
            : Unbox<T>(held);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public T Assert<T>(GoType wanted, GoType from) => Type == wanted ? Value<T>() : throw GoErrors.Assertion(from, Type, wanted);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public (T, bool) TryAssert<T>(GoType wanted) => Type == wanted ? (Value<T>(), true) : default;

    /// <summary>A case of a type switch.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Is(GoType wanted) => wanted.Kind == GoKind.Interface ? Type?.Implements(wanted) == true : Type == wanted;

    public T AssertInterface<T>(GoType wanted, GoType from)
        where T : struct, IGoInterface => Is(wanted) ? Unsafe.BitCast<GoAny, T>(this) : throw GoErrors.Assertion(from, Type, wanted);

    public (T, bool) TryAssertInterface<T>(GoType wanted)
        where T : struct, IGoInterface => Is(wanted) ? (Unsafe.BitCast<GoAny, T>(this), true) : default;

    public static implicit operator GoAny(long value) => Of(GoType.Int, value);

    public static implicit operator GoAny(bool value) => Of(GoType.Bool, value);

    public static implicit operator GoAny(GoString value) => Of(GoType.String, value);

    public static implicit operator GoAny(string value) => Of(GoType.String, (GoString)value);

    public static implicit operator GoAny(GoNil _) => default;

    public static bool operator ==(GoAny a, GoNil _) => a.IsNil;

    public static bool operator !=(GoAny a, GoNil _) => !a.IsNil;

    public static bool operator ==(GoAny a, GoAny b) => a.Type == b.Type && (a.Type is null || a.Type.EqualData(a.Data, b.Data));

    public static bool operator !=(GoAny a, GoAny b) => !(a == b);

    public override bool Equals(object? obj) => obj is GoAny other && this == other;

    public override int GetHashCode() => (int)GoHash.Interface(this, 0);

    /// <summary>For .NET callers: the result of Error or String if the value has one, as a panic would print it.</summary>
    public override string ToString() => Go.PanicText(this);

    // As in Go, a small number, such as an errno, or a value of one byte or none enters an interface with no allocation.
    private static class Numbers<T>
    {
        private static readonly GoBox<T>?[] Small = new GoBox<T>?[256];

        public static object Box(T value) => (Unsafe.SizeOf<T>() == 1 ? Unsafe.As<T, byte>(ref value) : Unsafe.As<T, ulong>(ref value)) is < 256 and var index
            ? Small[index] ??= new GoBox<T> { V = value }
            : new GoBox<T> { V = value };
    }

    private sealed class InteriorPointer(GoPtr pointer)
    {
        public readonly GoPtr Pointer = pointer;
    }
}
