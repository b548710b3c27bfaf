using System;
using System.Linq;

namespace go;

/// <summary>The kinds of Go type, numbered as package reflect numbers them.</summary>
public enum GoKind : byte
{
    Invalid, Bool, Int, Int8, Int16, Int32, Int64, Uint, Uint8, Uint16, Uint32, Uint64, Uintptr, Float32, Float64,
    Complex64, Complex128, Array, Chan, Func, Interface, Map, Pointer, Slice, String, Struct, UnsafePointer,
}

public enum GoChanDirection : byte
{
    Receive = 1,
    Send = 2,
    Both = 3,
}

/// <summary>A field of a struct type. PackagePath is empty if the name is exported.</summary>
public sealed record GoField(string Name, string PackagePath, GoType Type, GoString Tag = default, bool Embedded = false);

/// <summary>Describes a Go type. Identical types have one descriptor, whichever assembly asks for it.</summary>
public sealed partial class GoType
{
    private Func<GoType>? makeUnderlying;
    private GoType? underlying;
    private GoType? elem;
    private GoType? key;
    private long length;
    private GoChanDirection direction;
    private bool variadic;
    private GoField[] fields = [];
    private GoType[] parameters = [];
    private GoType[] results = [];
    private string? text;

    private GoType(GoKind kind) => Kind = kind;

    public GoKind Kind { get; }

    /// <summary>As reflect gives it; empty for a type with no name.</summary>
    public string Name { get; private init; } = "";

    public string PackagePath { get; private init; } = "";

    public GoType Underlying => underlying ??= makeUnderlying?.Invoke() ?? this;

    public GoType Elem => Underlying.elem!;

    public GoType Key => Underlying.key!;

    public long Length => Underlying.length;

    public GoChanDirection Direction => Underlying.direction;

    public bool IsVariadic => Underlying.variadic;

    public GoField[] Fields => Underlying.fields;

    public GoType[] Parameters => Underlying.parameters;

    public GoType[] Results => Underlying.results;

    /// <summary>Free for package reflect to hang its own view of the type on.</summary>
    public object? Reflection { get; set; }

    public override string ToString() => text ??= Kind switch
    {
        GoKind.Pointer => $"*{Elem}",
        GoKind.Slice => $"[]{Elem}",
        GoKind.Array => $"[{Length}]{Elem}",
        GoKind.Map => $"map[{Key}]{Elem}",
        GoKind.Chan => ChanText(),
        GoKind.Func => "func" + SignatureText(),
        GoKind.Struct => Braced("struct", [.. Fields.Select(FieldText)]),
        _ => Braced("interface", [.. Methods.Select((method, i) => method.QualifiedName + MethodType(i).SignatureText())]),
    };

    private static string Braced(string keyword, string[] members) =>
        members.Length == 0 ? keyword + " {}" : $"{keyword} {{ {string.Join("; ", members)} }}";

    private static string FieldText(GoField field)
    {
        string declaration = field.Embedded ? $"{field.Type}" : $"{field.Name} {field.Type}";
        return field.Tag.Length == 0 ? declaration : $"{declaration} \"{string.Concat(field.Tag.ToString().Select(Escape))}\"";
    }

    private static string Escape(char c) => c switch
    {
        '"' or '\\' => $"\\{c}",
        >= '\a' and <= '\r' => $"\\{"abtnvfr"[c - '\a']}",
        < ' ' or '\x7f' => $"\\x{(int)c:x2}",
        _ => $"{c}",
    };

    private string ChanText() => Direction switch
    {
        GoChanDirection.Receive => $"<-chan {Elem}",
        GoChanDirection.Send => $"chan<- {Elem}",
        _ => Elem is { Kind: GoKind.Chan, Name: "", Direction: GoChanDirection.Receive } ? $"chan ({Elem})" : $"chan {Elem}",
    };

    private string SignatureText()
    {
        var inputs = Parameters.Select((type, i) => IsVariadic && i == Parameters.Length - 1 ? $"...{type.Elem}" : $"{type}");
        string outputs = string.Join<GoType>(", ", Results);
        return $"({string.Join(", ", inputs)})" + Results.Length switch { 0 => "", 1 => $" {outputs}", _ => $" ({outputs})" };
    }
}
