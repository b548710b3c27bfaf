using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>Go's built-in functions and operators, as converted code calls them.</summary>
public static partial class Go
{
    private static readonly object Empty = new GoBox<GoRow16<GoRow16<byte>>>();

    /// <summary>The one box that variables of size zero share.</summary>
    public static GoBox<T> EmptyBox<T>(T value) => Unsafe.As<GoBox<T>>(Empty);

    public static GoPtr<T> New<T>() => new(new GoBox<T>(), 0);

    public static GoPtr<T> New<T>(T value) => new(new GoBox<T> { V = value }, 0);

    /// <summary>Reads a value as another type with the same layout.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static TTo Cast<TFrom, TTo>(TFrom value) => Unsafe.As<TFrom, TTo>(ref value);

    /// <summary>A field that is stored without its type, since the CLR cannot load structs that name each other.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref TTo Retyped<TFrom, TTo>(scoped in TFrom stored) => ref Unsafe.As<TFrom, TTo>(ref Unsafe.AsRef(in stored));

    /// <summary>Panics, as a method value of a nil interface does.</summary>
    public static T NotNil<T>(T value)
        where T : struct, IGoInterface => Unsafe.BitCast<T, GoAny>(value).IsNil ? throw GoErrors.NilDereference() : value;

    /// <summary>Gives a function or box the CLR type that Go's type checker proved.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T As<T>(object? value)
        where T : class => Unsafe.As<T>(value)!;

    public static GoException Panic(GoAny value) => new(new GoPanic(value.IsNil ? GoErrors.MakeNilPanicError() : value));

    public static GoException Goexit() => new(new GoPanic(default, isGoexit: true));

    /// <summary>A deferred recover can run under a later panic, which hides the claimed one.</summary>
    public static GoAny Recover(GoPanic? claimed) =>
        claimed is not null && claimed == Goroutine.Current.Unwinding?.Newest ? claimed.Recover() : default;

    /// <summary>A value that is known without another, which has to be evaluated all the same.</summary>
    public static TResult After<T, TResult>(in T evaluated, TResult result) => result;

    public static T Unsupported<T>(string reason) => throw GoProgram.Abandon(reason);

    /// <summary>The receiver of a value method that is called through a pointer.</summary>
    public static GoPtr<T> Receiver<T>(GoPtr<T> pointer, string type, string method) => pointer == GoNil.nil
        ? throw GoErrors.Plain($"value method {type}.{method} called using nil *{type[(type.LastIndexOf('.') + 1)..]} pointer")
        : pointer;

    /// <summary>The function of a go statement.</summary>
    public static T Startable<T>(T? function)
        where T : Delegate => function ?? throw GoProgram.Fatal("go of nil func value");
}
