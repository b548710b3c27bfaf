using System;
using System.Diagnostics.CodeAnalysis;

namespace go;

/// <summary>The panics that Go's runtime raises, with its messages, which programs compare.</summary>
public static unsafe class GoErrors
{
    private static readonly GoType ErrorType = GoType
        .Named("runtime.errorString", "runtime", "runtime.errorString", GoKind.String, null, () => GoType.String)
        .WithMethods(Methods, () => [GoType.FuncOf([], [GoType.String]), GoType.FuncOf([], [])]);

    [ThreadStatic]
    private static long lastUnsigned;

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

    /// <summary>An index or bound of an unsigned type that no long can hold. The access that follows fails, and shows it as it was.</summary>
    public static long NoteUnsigned(ulong index) => lastUnsigned = (long)index;

    [DoesNotReturn]
    public static void ThrowIndex(long index, long length) =>
        throw OutOfRange("index", Shown(index) < 0 ? $"[{index}]" : $"[{Shown(index)}] with length {length}");

    [DoesNotReturn]
    public static void ThrowSlice(long low, long high, long limit, string limitName) => throw OutOfRange("slice bounds",
        Shown(high) < 0 ? $"[:{high}]"
        : Shown(high) > limit ? $"[:{Shown(high)}] with {limitName} {limit}"
        : Shown(low) < 0 ? $"[{low}:]" : $"[{Shown(low)}:{high}]");

    [DoesNotReturn]
    public static void ThrowSlice(long low, long high, long max, long limit, string limitName) => throw OutOfRange("slice bounds",
        Shown(max) < 0 ? $"[::{max}]"
        : Shown(max) > limit ? $"[::{Shown(max)}] with {limitName} {limit}"
        : Shown(high) < 0 ? $"[:{high}:]"
        : Shown(high) > max ? $"[:{Shown(high)}:{max}]"
        : Shown(low) < 0 ? $"[{low}::]" : $"[{Shown(low)}:{high}:]");

    private static Int128 Shown(long index) => index == lastUnsigned ? (Int128)(ulong)index : index;

    private static GoException OutOfRange(string what, string detail)
    {
        lastUnsigned = 0;
        return Runtime($"{what} out of range {detail}");
    }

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
