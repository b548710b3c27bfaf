using System;
using System.Diagnostics.CodeAnalysis;

namespace go;

/// <summary>The panics that Go's runtime raises, with its messages, which programs compare.</summary>
public static unsafe class GoErrors
{
    private static readonly GoType ErrorType = GoType
        .Named("runtime.errorString", "runtime", "runtime.errorString", GoKind.String, null, () => GoType.String)
        .WithMethods(Methods, () => [GoType.FuncOf([], [GoType.String]), GoType.FuncOf([], [])]);

    /// <summary>Package runtime, if the program has it, sets this to make its TypeAssertionError.</summary>
    public static Func<GoString, GoAny> MakeAssertionError { get; set; } = Value;

    /// <summary>The same for PanicNilError.</summary>
    public static Func<GoAny> MakeNilPanicError { get; set; } = () => Value("panic called with nil argument");

    /// <summary>A runtime.Error with exactly this text.</summary>
    public static GoAny Value(GoString text) => GoAny.Of(ErrorType, text);

    public static GoException Plain(string text) => new(new GoPanic(Value(text)));

    public static GoException Runtime(string text) => Plain("runtime error: " + text);

    public static GoException NilDereference() => Runtime("invalid memory address or nil pointer dereference");

    public static GoException Assertion(GoType from, GoType? held, GoType wanted) =>
        new(new GoPanic(MakeAssertionError("interface conversion: " + AssertionText(from, held, wanted))));

    [DoesNotReturn]
    public static void ThrowIndex(long index, long length) =>
        throw Runtime($"index out of range [{index}]" + (index < 0 ? "" : $" with length {length}"));

    [DoesNotReturn]
    public static void ThrowSlice(long low, long high, long limit, string limitName) =>
        throw Runtime("slice bounds out of range " + (high < 0 ? $"[:{high}]"
            : high > limit ? $"[:{high}] with {limitName} {limit}"
            : low < 0 ? $"[{low}:]" : $"[{low}:{high}]"));

    [DoesNotReturn]
    public static void ThrowSlice(long low, long high, long max, long limit, string limitName) =>
        throw Runtime("slice bounds out of range " + (max < 0 ? $"[::{max}]"
            : max > limit ? $"[::{max}] with {limitName} {limit}"
            : high < 0 ? $"[:{high}:]"
            : high > max ? $"[:{high}:{max}]"
            : low < 0 ? $"[{low}::]" : $"[{low}:{high}:]"));

    private static string AssertionText(GoType from, GoType? held, GoType wanted)
    {
        if (held is null)
        {
            return $"{(wanted.Kind == GoKind.Interface ? "interface" : from)} is nil, not {wanted}";
        }
        if (wanted.Kind == GoKind.Interface)
        {
            return $"{held} is not {wanted}: missing method {held.MissingMethod(wanted)!.Name}";
        }
        string origin = held.PackagePath == wanted.PackagePath ? "scopes" : "packages";
        return $"{from} is {held}, not {wanted}" + ($"{held}" == $"{wanted}" ? $" (types from different {origin})" : "");
    }

    private static GoMethod[] Methods() =>
    [
        new(GoSelector.ErrorKey, (nint)(delegate*<object, GoString>)&Text, (nint)(delegate*<object, GoString>)&TextThroughPointer),
        new("RuntimeError func()", (nint)(delegate*<object, void>)&Marker, (nint)(delegate*<object, void>)&Marker),
    ];

    private static GoString Text(object data) => GoAny.Unbox<GoString>(data);

    private static GoString TextThroughPointer(object data) => GoAny.UnboxPointer(data).As<GoString>();

    private static void Marker(object data)
    {
    }
}
