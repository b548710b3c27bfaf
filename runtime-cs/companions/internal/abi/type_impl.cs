using System.Runtime.CompilerServices;

namespace go;

// A descriptor reaches Go as a pointer whose owner is the GoType.
public static partial class internal_abi_package
{
    public static GoType TypeIn(GoPtr descriptor) => Unsafe.As<GoType>(descriptor.Owner)!;

    public static GoPtr DescriptorFor(GoType? type) => new(type, 0);

    public static partial GoPtr descriptorOf(GoAny value) => DescriptorFor(value.Type);

    public static partial GoPtr<Type> attached(GoPtr d) => new GoPtr(TypeIn(d).Reflection, 0).Typed<Type>();

    public static partial GoPtr<Type> attach(GoPtr d, GoPtr<Type> fresh)
    {
        lock (d.Owner!)
        {
            return new GoPtr(TypeIn(d).Reflection ??= fresh.Untyped.Owner, 0).Typed<Type>();
        }
    }

    public static partial byte kindOf(GoPtr d) => (byte)TypeIn(d).Kind;

    public static partial bool isComparable(GoPtr d) => TypeIn(d).IsComparable;

    public static partial bool equal(GoPtr d, GoPtr a, GoPtr b) => TypeIn(d).Equal(ref a.As<byte>(), ref b.As<byte>());

    public static partial (GoString, GoString) namesOf(GoPtr d) => (TypeIn(d).Name, TypeIn(d).PackagePath);

    public static partial GoString textOf(GoPtr d) => TypeIn(d).ToString();

    public static partial long lengthOf(GoPtr d) => TypeIn(d).Length;

    public static partial long directionOf(GoPtr d) => (long)TypeIn(d).Direction;

    public static partial GoPtr keyOf(GoPtr d) => DescriptorFor(TypeIn(d).Key);

    public static partial GoPtr elemOf(GoPtr d) => DescriptorFor(TypeIn(d).Elem);

    public static partial GoPtr underlyingOf(GoPtr d) => DescriptorFor(TypeIn(d).Underlying);

    public static partial GoPtr pointerTo(GoPtr d) => DescriptorFor(TypeIn(d).Pointer);

    public static partial bool implements(GoPtr d, GoPtr wanted) => TypeIn(d).Implements(TypeIn(wanted));

    public static partial long fieldCount(GoPtr d) => TypeIn(d).Fields.Length;

    public static partial (GoString, GoString, GoString, GoPtr, bool) fieldAt(GoPtr d, long i)
    {
        GoField field = TypeIn(d).Fields[i];
        return (field.Name, field.PackagePath, field.Tag, DescriptorFor(field.Type), field.Embedded);
    }

    public static partial long methodCount(GoPtr d) => TypeIn(d).Methods.Length;

    public static partial (GoString, GoString) methodAt(GoPtr d, long i) => (TypeIn(d).Methods[i].Name, TypeIn(d).Methods[i].PackagePath);

    public static partial GoPtr methodTypeAt(GoPtr d, long i) => DescriptorFor(TypeIn(d).MethodType((int)i));

    public static partial (GoSlice<GoPtr>, GoSlice<GoPtr>, bool) signatureOf(GoPtr d) =>
        (DescriptorsFor(TypeIn(d).Parameters), DescriptorsFor(TypeIn(d).Results), TypeIn(d).IsVariadic);

    private static GoSlice<GoPtr> DescriptorsFor(GoType[] types) => GoSlice.Of(System.Array.ConvertAll(types, DescriptorFor));
}
