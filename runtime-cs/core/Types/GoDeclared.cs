using System;

namespace go;

/// <summary>Finds the descriptor of a struct that a package declares, which stands beside it in the package's class.</summary>
internal static class GoDeclared<T>
{
    public static GoType Type => field ??= GoDeclared.Find(typeof(T));

    public static GoType Pointer => field ??= Type.Pointer;
}

internal static class GoDeclared
{
    public static GoType Find(Type type) => type.DeclaringType?.GetProperty(type.Name + "_type")?.GetValue(null) as GoType
        ?? throw new NotSupportedException($"{type} does not tell its Go type: give GoAny.Of or GoAny.OfPointer a GoType");
}
