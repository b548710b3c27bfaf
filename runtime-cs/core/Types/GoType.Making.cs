using System;
using System.Collections.Generic;
using System.Text;
using System.Threading;

namespace go;

// Makes descriptors, each once.
public sealed partial class GoType
{
    private static readonly Dictionary<string, GoType> Interned = [];
    private static int lastId;

    public static readonly GoType Bool = Basic(GoKind.Bool, "bool");
    public static readonly GoType Int = Basic(GoKind.Int, "int");
    public static readonly GoType Int8 = Basic(GoKind.Int8, "int8");
    public static readonly GoType Int16 = Basic(GoKind.Int16, "int16");
    public static readonly GoType Int32 = Basic(GoKind.Int32, "int32");
    public static readonly GoType Int64 = Basic(GoKind.Int64, "int64");
    public static readonly GoType Uint = Basic(GoKind.Uint, "uint");
    public static readonly GoType Uint8 = Basic(GoKind.Uint8, "uint8");
    public static readonly GoType Uint16 = Basic(GoKind.Uint16, "uint16");
    public static readonly GoType Uint32 = Basic(GoKind.Uint32, "uint32");
    public static readonly GoType Uint64 = Basic(GoKind.Uint64, "uint64");
    public static readonly GoType Uintptr = Basic(GoKind.Uintptr, "uintptr");
    public static readonly GoType Float32 = Basic(GoKind.Float32, "float32");
    public static readonly GoType Float64 = Basic(GoKind.Float64, "float64");
    public static readonly GoType Complex64 = Basic(GoKind.Complex64, "complex64");
    public static readonly GoType Complex128 = Basic(GoKind.Complex128, "complex128");
    public static readonly GoType String = Basic(GoKind.String, "string");
    public static readonly GoType UnsafePointer = new(GoKind.UnsafePointer) { Name = "Pointer", PackagePath = "unsafe", text = "unsafe.Pointer" };
    public static readonly GoType Any = InterfaceOf([], () => []);
    public static readonly GoType Error = Named("error", "", "error", GoKind.Interface, null,
        () => InterfaceOf([new GoMethod(GoSelector.ErrorKey)], () => [FuncOf([], [String])]));

    /// <summary>A small number that no other descriptor has.</summary>
    public int Id { get; } = Interlocked.Increment(ref lastId);

    public GoType Pointer => field ?? Interlocked.CompareExchange(ref field, new GoType(GoKind.Pointer) { elem = this }, null) ?? field;

    public GoType Slice => field ?? Interlocked.CompareExchange(ref field, new GoType(GoKind.Slice) { elem = this }, null) ?? field;

    public GoType Array(long count) => Intern($"[{count}]{Id}", new GoType(GoKind.Array) { elem = this, length = count });

    public GoType Chan(GoChanDirection way) => Intern($"chan {(int)way} {Id}", new GoType(GoKind.Chan) { elem = this, direction = way });

    public static GoType MapOf(GoType key, GoType value) =>
        Intern($"map {key.Id} {value.Id}", new GoType(GoKind.Map) { key = key, elem = value });

    public static GoType FuncOf(GoType[] parameters, GoType[] results, bool variadic = false)
    {
        var identity = new StringBuilder(variadic ? "func..." : "func").Append(parameters.Length);
        foreach (GoType type in (GoType[])[.. parameters, .. results])
        {
            identity.Append(' ').Append(type.Id);
        }
        return Intern(identity.ToString(), new GoType(GoKind.Func) { parameters = parameters, results = results, variadic = variadic });
    }

    public static GoType StructOf(GoField[] fields)
    {
        var identity = new StringBuilder("struct");
        foreach (GoField field in fields)
        {
            identity.Append(field.Embedded ? ';' : ',').Append(field.Name).Append(' ').Append(field.PackagePath).Append(' ');
            identity.Append(field.Type.Id).Append(' ').Append(Convert.ToBase64String(field.Tag.Span));
        }
        return Intern(identity.ToString(), new GoType(GoKind.Struct) { fields = fields });
    }

    /// <summary>The methods are in reflect's order, and signatures gives the type of each.</summary>
    public static GoType InterfaceOf(GoMethod[] methods, Func<GoType[]> signatures)
    {
        var identity = new StringBuilder("interface");
        foreach (GoMethod method in methods)
        {
            identity.Append(' ').Append(method.Selector);
        }
        return Intern(identity.ToString(), new GoType(GoKind.Interface) { methods = methods, makeSignatures = signatures });
    }

    /// <summary>A defined type. Only a struct has a CLR type of its own.</summary>
    public static GoType Named(string identity, string packagePath, string text, GoKind kind, Type? clr, Func<GoType> underlying) =>
        Intern("type " + identity, new GoType(kind)
        {
            Name = text[(text.IndexOf('.') + 1)..],
            PackagePath = packagePath,
            text = text,
            clr = clr,
            makeUnderlying = underlying,
        });

    private static GoType Basic(GoKind kind, string name) => new(kind) { Name = name, text = name };

    private static GoType Intern(string identity, GoType fresh)
    {
        lock (Interned)
        {
            return Interned.TryAdd(identity, fresh) ? fresh : Interned[identity];
        }
    }
}
