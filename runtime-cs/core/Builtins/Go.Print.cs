using System;
using System.Globalization;
using System.Numerics;

namespace go;

// print and println, and the text of a panic's value.
public static unsafe partial class Go
{
    public static void Print(params ReadOnlySpan<GoAny> values) => PrintAll(values, "", "");

    public static void Println(params ReadOnlySpan<GoAny> values) => PrintAll(values, " ", "\n");

    public static string PanicText(GoAny value)
    {
        if (value.Type is not { } type)
        {
            return "nil";
        }
        foreach (string key in (string[])[GoSelector.ErrorKey, GoSelector.StringKey])
        {
            if (type.Code(GoSelector.Of(key)) is var code and not 0)
            {
                return Indented(((delegate*<object?, GoString>)code)(value.Data));
            }
        }
        if (type.Kind is >= GoKind.Array and not GoKind.String)
        {
            return $"({type}) {Hex(new GoPtr(value.Data, 0))}";
        }
        string text = Indented(Printed(value));
        return type.PackagePath == "" ? text
            : type.Kind == GoKind.String ? $"{type}(\"{text}\")"
            : type.Kind is GoKind.Complex64 or GoKind.Complex128 ? $"{type}{text}" : $"{type}({text})";
    }

    private static string Indented(GoString text) => text.ToString().Replace("\n", "\n\t");

    private static void PrintAll(ReadOnlySpan<GoAny> values, GoString separator, GoString end)
    {
        GoString line = default;
        for (int i = 0; i < values.Length; i++)
        {
            line += (i > 0 ? separator : default) + Printed(values[i]);
        }
        GoProgram.WriteError((line + end).Span);
    }

    private static GoString Printed(GoAny value) => value.Type!.Kind == GoKind.String ? value.Value<GoString>() : value.Type.Kind switch
    {
        GoKind.Bool => value.Value<bool>() ? "true" : "false",
        GoKind.Int8 => $"{value.Value<sbyte>()}",
        GoKind.Int16 => $"{value.Value<short>()}",
        GoKind.Int32 => $"{value.Value<int>()}",
        GoKind.Int or GoKind.Int64 => $"{value.Value<long>()}",
        GoKind.Uint8 => $"{value.Value<byte>()}",
        GoKind.Uint16 => $"{value.Value<ushort>()}",
        GoKind.Uint32 => $"{value.Value<uint>()}",
        GoKind.Uint or GoKind.Uint64 or GoKind.Uintptr => $"{value.Value<ulong>()}",
        GoKind.Float32 => FloatText(value.Value<float>()),
        GoKind.Float64 => FloatText(value.Value<double>()),
        GoKind.Complex64 => ComplexText(value.Value<GoComplex64>().Real, value.Value<GoComplex64>().Imaginary),
        GoKind.Complex128 => ComplexText(value.Value<GoComplex128>().Real, value.Value<GoComplex128>().Imaginary),
        GoKind.Pointer or GoKind.UnsafePointer => Hex(value.Value<GoPtr>()),
        GoKind.Slice => $"[{value.Value<GoSlice>().Length}/{value.Value<GoSlice>().Capacity}]{Hex(value.Value<GoSlice>().Data)}",
        GoKind.Interface => $"({Hex(new GoPtr(value.Value<GoAny>().Type, 0))},{Hex(new GoPtr(value.Value<GoAny>().Data, 0))})",
        _ => Hex(new GoPtr(value.Data, 0)),
    };

    private static string Hex(GoPtr pointer) => $"0x{GoAddress.Of(pointer):x}";

    private static string ComplexText<T>(T real, T imaginary)
        where T : IFloatingPointIeee754<T>
    {
        string second = FloatText(imaginary);
        return $"({FloatText(real)}{(second[0] is '+' or '-' ? "" : "+")}{second}i)";
    }

    // The shortest digits that read back, with an exponent where strconv's 'g' has one.
    private static string FloatText<T>(T value)
        where T : IFloatingPointIeee754<T>
    {
        if (!T.IsFinite(value))
        {
            return T.IsNaN(value) ? "NaN" : T.IsNegative(value) ? "-Inf" : "+Inf";
        }
        string[] parts = T.Abs(value).ToString("R", CultureInfo.InvariantCulture).Split('E');
        string all = parts[0].Replace(".", "");
        string digits = all.Trim('0');
        int whole = parts[0].Contains('.') ? parts[0].IndexOf('.') : all.Length;
        int exponent = whole - 1 - (all.Length - all.TrimStart('0').Length) + (parts.Length > 1 ? int.Parse(parts[1], CultureInfo.InvariantCulture) : 0);
        string sign = T.IsNegative(value) ? "-" : "";
        return digits == "" || exponent is >= -4 and < 6
            ? sign + parts[0]
            : $"{sign}{digits[0]}{(digits.Length > 1 ? "." : "")}{digits[1..]}e{exponent:+00;-00}";
    }
}
