using System;
using static go.internal_abi_package;

namespace go;

public static partial class reflect_package
{
    public static partial GoPtr sliceOf(GoPtr elem) => DescriptorFor(TypeIn(elem).Slice);

    public static partial GoPtr arrayOf(GoPtr elem, long length) => DescriptorFor(TypeIn(elem).Array(length));

    public static partial GoPtr chanOf(GoPtr elem, long direction) => DescriptorFor(TypeIn(elem).Chan((GoChanDirection)direction));

    public static partial GoPtr mapOf(GoPtr key, GoPtr elem) => DescriptorFor(GoType.MapOf(TypeIn(key), TypeIn(elem)));

    public static partial GoPtr funcOf(GoSlice<GoPtr> parameters, GoSlice<GoPtr> results, bool variadic) =>
        DescriptorFor(GoType.FuncOf(OwnersIn<GoType>(parameters), OwnersIn<GoType>(results), variadic));

    public static partial GoPtr newField(GoString name, GoString pkgPath, GoString tag, GoPtr typ, bool embedded) =>
        new(new GoField(name.ToString(), pkgPath.ToString(), TypeIn(typ), tag, embedded), 0);

    public static partial GoPtr structOf(GoSlice<GoPtr> fields, bool promotesMethods)
    {
        GoType made = GoType.StructOf(OwnersIn<GoField>(fields));
        return promotesMethods && made.Methods.Length == 0
            ? Go.Unsupported<GoPtr>("reflect.StructOf with an embedded field that has methods")
            : DescriptorFor(made);
    }

    private static T[] OwnersIn<T>(GoSlice<GoPtr> pointers) => System.Array.ConvertAll(pointers.Span.ToArray(), pointer => (T)pointer.Owner!);
}
