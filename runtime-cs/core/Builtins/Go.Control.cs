using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>Go's built-in functions and operators, as converted code calls them.</summary>
public static partial class Go
{
    private static readonly object Empty = new GoBox<GoArray16<GoArray16<byte>>>();

    /// <summary>The one box that variables of size zero share.</summary>
    public static GoBox<T> EmptyBox<T>(T value) => Unsafe.As<GoBox<T>>(Empty);

    public static GoPtr New<T>(T value) => new GoBox<T> { V = value }.Pointer;

    /// <summary>Reads a value as another type with the same layout.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static TTo Cast<TFrom, TTo>(TFrom value) => Unsafe.As<TFrom, TTo>(ref value);

    /// <summary>Gives a function, map, channel or box the CLR type that Go's type checker proved.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T As<T>(object? value)
        where T : class => Unsafe.As<T>(value)!;

    public static GoException Panic(GoAny value) => new(new GoPanic(value.IsNil ? GoErrors.MakeNilPanicError() : value));

    public static GoException Goexit() => new(new GoPanic(default, isGoexit: true));

    /// <summary>A deferred recover can run under a later panic, which hides the claimed one.</summary>
    public static GoAny Recover(GoPanic? claimed) =>
        claimed is not null && claimed == Goroutine.Current.Unwinding?.Newest ? claimed.Recover() : default;

    /// <summary>How a range-over-func loop ended. From now on its body must not be called.</summary>
    public static long EndRange(ref long state)
    {
        const long Exhausted = -2;
        (long found, state) = (state, Exhausted);
        return found;
    }

    public static T Unsupported<T>(string reason) => throw GoProgram.Abandon(reason);

    /// <summary>The receiver of a value method that is called through a pointer.</summary>
    public static GoPtr Receiver(GoPtr pointer, string type, string method) => pointer.IsNil
        ? throw GoErrors.Plain($"value method {type}.{method} called using nil *{type[(type.LastIndexOf('.') + 1)..]} pointer")
        : pointer;

    /// <summary>The function of a go statement.</summary>
    public static Delegate Startable(Delegate? function) => function ?? throw GoProgram.Fatal("go of nil func value");
}
