using System;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>
/// The CLR types of Go's arrays, unnamed structs and functions, which every assembly has to spell alike.
/// The emitter's types.go follows the same rules.
/// </summary>
public static class GoCarriers
{
    public const int MaxLength = 16;
    public const int MaxFields = 24;
    public const int MaxFrameworkParameters = 16;

    /// <summary>The rows that an array is stored in.</summary>
    public static Type Array(Type element, long length)
    {
        if (length <= MaxLength)
        {
            return Generic(length == 0 ? "go.GoArray0" : $"go.GoRow{length}", element);
        }
        Type whole = Array(Array(element, MaxLength), length / MaxLength);
        return length % MaxLength == 0 ? whole : typeof(GoJoin<,>).MakeGenericType(whole, Array(element, length % MaxLength));
    }

    /// <summary>The last field of the widest carrier holds all the rest.</summary>
    public static Type Struct(Type[] fields) => fields.Length switch
    {
        0 => typeof(GoStruct),
        <= MaxFields => Generic("go.GoStruct", fields),
        _ => Generic("go.GoStruct", [.. fields[..(MaxFields - 1)], Struct(fields[(MaxFields - 1)..])]),
    };

    public static Type Results(Type[] results) => results.Length switch
    {
        0 => typeof(void),
        1 => results[0],
        _ => Tuple(results),
    };

    public static Type Function(Type[] parameters, Type[] results) => (parameters.Length, results.Length) switch
    {
        ( <= MaxFrameworkParameters, 0) => System.Linq.Expressions.Expression.GetActionType(parameters),
        ( <= MaxFrameworkParameters, _) => System.Linq.Expressions.Expression.GetFuncType([.. parameters, Results(results)]),
        (_, 0) => Generic("go.GoWideAction", parameters),
        _ => Generic("go.GoWideFunc", [.. parameters, Results(results)]),
    };

    private static Type Tuple(Type[] items) => items.Length < 8
        ? Type.GetType($"System.ValueTuple`{items.Length}")!.MakeGenericType(items)
        : typeof(ValueTuple<,,,,,,,>).MakeGenericType([.. items.Take(7), Tuple(items[7..])]);

    private static Type Generic(string name, params Type[] arguments) =>
        typeof(GoCarriers).Assembly.GetType($"{name}`{arguments.Length}", throwOnError: true)!.MakeGenericType(arguments);
}

public struct GoStruct;

/// <summary>A Go array: a struct around rows, since C# lets an inline array have no indexer of its own.</summary>
internal interface IGoArray;

public struct GoArray0<T>
{
    [UnscopedRef]
    public ref T this[long index] => ref Go.Element<T>(ref Unsafe.As<GoArray0<T>, byte>(ref this), index, 0);
}

/// <summary>An array that is longer than a row. Its length is that of all its rows.</summary>
public struct GoArray<T, TRows> : IGoArray
{
    private TRows rows;

    [UnscopedRef]
    public ref T this[long index]
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => ref Go.Element<T>(ref Unsafe.As<TRows, byte>(ref rows), index, Unsafe.SizeOf<TRows>() / Unsafe.SizeOf<T>());
    }
}

/// <summary>Two rows of one element type, end to end.</summary>
public struct GoJoin<TFirst, TSecond>
{
    public TFirst First;
    public TSecond Second;
}
