using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace go;

// How values of a type lie in the CLR's memory, which is not how they lie in Go's.
public sealed partial class GoType
{
    private Type? clr;

    /// <summary>A type that is laid out as converted code's, but names no element types.</summary>
    public Type Clr => clr ??= Kind switch
    {
        GoKind.Bool => typeof(bool),
        GoKind.Int8 => typeof(sbyte),
        GoKind.Int16 => typeof(short),
        GoKind.Int32 => typeof(int),
        GoKind.Int or GoKind.Int64 => typeof(long),
        GoKind.Uint8 => typeof(byte),
        GoKind.Uint16 => typeof(ushort),
        GoKind.Uint32 => typeof(uint),
        GoKind.Uint or GoKind.Uint64 or GoKind.Uintptr => typeof(ulong),
        GoKind.Float32 => typeof(float),
        GoKind.Float64 => typeof(double),
        GoKind.Complex64 => typeof(GoComplex64),
        GoKind.Complex128 => typeof(GoComplex128),
        GoKind.String => typeof(GoString),
        GoKind.Pointer or GoKind.UnsafePointer => typeof(GoPtr),
        GoKind.Slice => typeof(GoSlice),
        GoKind.Interface => typeof(GoAny),
        GoKind.Map => typeof(GoMap<GoUntyped, GoUntyped>),
        GoKind.Chan => typeof(GoChan<GoUntyped>),
        GoKind.Func => typeof(Delegate),
        GoKind.Array => GoCarriers.Array(Elem.Clr, Length),
        _ => GoCarriers.Struct(System.Array.ConvertAll(Fields, member => member.Type.Clr)),
    };

    public GoStorage Storage => field ??= (GoStorage)Activator.CreateInstance(typeof(GoStorage<>).MakeGenericType(Clr))!;

    /// <summary>Where each field of a struct starts, in bytes.</summary>
    public int[] FieldOffsets => field ??= OffsetsIn(Clr, Fields.Length);

    /// <summary>A copy of the variable in an interface. An interface is returned as it is.</summary>
    public GoAny Box(GoPtr variable)
    {
        switch (Kind)
        {
            case GoKind.Interface:
                return variable.As<GoAny>();
            case GoKind.Pointer or GoKind.UnsafePointer:
                return GoAny.OfPointer(this, variable.As<GoPtr>());
            case GoKind.Map or GoKind.Chan or GoKind.Func:
                return new GoAny(this, variable.As<object?>());
            default:
                GoPtr copy = Storage.New();
                Storage.Copy(ref copy.As<byte>(), ref variable.As<byte>());
                return new GoAny(this, copy.Owner);
        }
    }

    /// <summary>A variable, not to be changed, with the value of an interface's Data.</summary>
    public GoPtr Unbox(object? data) => Kind switch
    {
        GoKind.Pointer or GoKind.UnsafePointer => Go.New(GoAny.UnboxPointer(data)),
        GoKind.Map or GoKind.Chan or GoKind.Func => Go.New(data),
        _ => new GoPtr(data, 0),
    };

    /// <summary>Fails on a CLR whose objects are not laid out as pointers and field offsets assume.</summary>
    internal static void CheckLayoutAssumptions()
    {
        var box = Go.New(GoSlice.Of<byte>(1, 2, 3).Sub(1, 2)).Untyped;
        int lengthOffset = OffsetOf(typeof(GoSlice).GetField(nameof(GoSlice.Length))!);
        GoString asString = box.As<GoString>();
        if (asString.Length != 1 || asString[0] != 2 || box.Add(lengthOffset).As<int>() != 1)
        {
            throw GoProgram.Fatal("this .NET runtime lays out objects in a way that heddle does not know");
        }
    }

    /// <summary>A struct's fields, in the order of their declarations.</summary>
    internal static FieldInfo[] FieldsOf(Type holder)
    {
        FieldInfo[] members = holder.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
        System.Array.Sort(members, (a, b) => a.MetadataToken - b.MetadataToken);
        return members;
    }

    private static int[] OffsetsIn(Type holder, int count)
    {
        FieldInfo[] members = FieldsOf(holder);
        int[] offsets = System.Array.ConvertAll(members, OffsetOf);
        if (members.Length == count)
        {
            return offsets;
        }
        int[] rest = OffsetsIn(members[^1].FieldType, count - members.Length + 1);
        return [.. offsets[..^1], .. System.Array.ConvertAll(rest, offset => offsets[^1] + offset)];
    }

    // No API gives a managed field's offset. CoreCLR keeps it in the low 27 bits of this word of its descriptor.
    internal static unsafe int OffsetOf(FieldInfo member) => Unsafe.Read<int>((byte*)member.FieldHandle.Value + 12) & 0x7ff_ffff;
}
