using System;
using System.Collections.Concurrent;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace go;

internal enum GoShape
{
    Number,
    Pointer,
    String,
    Slice,
    Interface,
    Object, // a map, channel or function
    Array,
    Struct,
}

/// <summary>A field or element, with its offset in Go's memory and in the CLR's.</summary>
internal readonly record struct GoPart(GoLayout Layout, long InGo, long InClr);

/// <summary>Where Go and the CLR each put the parts of a value. Go's side follows from the fields' order and types.</summary>
internal sealed class GoLayout
{
    private const long Word = 8;

    private static readonly ConcurrentDictionary<Type, GoLayout> OfValues = new();
    private static readonly ConcurrentDictionary<Type, GoLayout?> OfOwners = new();

    private GoLayout(GoShape shape, long goSize, long alignment, long clrSize) =>
        (Shape, GoSize, Alignment, ClrSize) = (shape, goSize, alignment, clrSize);

    public GoShape Shape { get; }

    public long GoSize { get; }

    public long ClrSize { get; }

    /// <summary>Whether it holds only numbers, which the CLR puts where Go does.</summary>
    public bool IsFlat { get; private init; }

    public GoPart[] Fields { get; private init; } = [];

    public GoLayout? Element { get; private init; }

    public long Count { get; private init; }

    public bool HasParts => !IsFlat && Shape is GoShape.Array or GoShape.Struct;

    private long Alignment { get; }

    public static GoLayout Of<T>() => Known<T>.Layout;

    public static GoLayout Of(Type type) => OfValues.GetOrAdd(type, Describe);

    /// <summary>All that an object holds. Null if it is no Go variable, as a map's object is not.</summary>
    public static GoLayout? OfOwner(object owner) => OfOwners.GetOrAdd(owner.GetType(), static type =>
    {
        if (type.IsArray)
        {
            GoLayout row = Of(type.GetElementType()!).Row(int.MaxValue);
            return new GoLayout(GoShape.Struct, RawObject.ArrayStart + row.GoSize, Word, RawObject.ArrayStart + row.ClrSize)
            {
                Fields = [new(row, RawObject.ArrayStart, RawObject.ArrayStart)],
                IsFlat = row.IsFlat,
            };
        }
        return type.IsGenericType && type.GetGenericTypeDefinition() == typeof(GoBox<>) ? Of(type.GenericTypeArguments[0]) : null;
    });

    public GoLayout Row(long count) => new(GoShape.Array, GoSize * count, Alignment, Math.Max(ClrSize * count, 1))
    {
        Element = this,
        Count = count,
        IsFlat = IsFlat && count > 0,
    };

    public GoPart ElementAt(long index) => new(Element!, index * Element!.GoSize, index * Element.ClrSize);

    /// <summary>The field or element that holds the byte at one of Go's offsets.</summary>
    public GoPart? PartInGo(long offset)
    {
        if (Element is not null)
        {
            return (ulong)offset < (ulong)GoSize ? ElementAt(offset / Element.GoSize) : null;
        }
        foreach (GoPart field in Fields)
        {
            if ((ulong)(offset - field.InGo) < (ulong)field.Layout.GoSize)
            {
                return field;
            }
        }
        return null;
    }

    public GoPart? PartInClr(long offset)
    {
        if (Element is not null)
        {
            return Count > 0 && (ulong)offset < (ulong)ClrSize ? ElementAt(offset / Element.ClrSize) : null;
        }
        foreach (GoPart field in Fields)
        {
            if ((ulong)(offset - field.InClr) < (ulong)field.Layout.ClrSize)
            {
                return field;
            }
        }
        return null;
    }

    /// <summary>The innermost part, a flat one counting as one, that holds the byte at one of Go's offsets.</summary>
    public GoPart? LeafInGo(long offset)
    {
        var found = new GoPart(this, 0, 0);
        while (found.Layout.HasParts)
        {
            if (found.Layout.PartInGo(offset - found.InGo) is not { } part)
            {
                return null;
            }
            found = new GoPart(part.Layout, found.InGo + part.InGo, found.InClr + part.InClr);
        }
        return (ulong)(offset - found.InGo) < (ulong)found.Layout.GoSize ? found : null;
    }

    /// <summary>Go's offset of the outermost, or else the innermost, part that starts at one of the CLR's.</summary>
    public long ToGo(long offset, bool outermost)
    {
        long start = 0;
        for (GoLayout whole = this; whole.HasParts && !(outermost && offset == 0) && whole.PartInClr(offset) is { } part; whole = part.Layout)
        {
            (start, offset) = (start + part.InGo, offset - part.InClr);
        }
        return start + offset;
    }

    /// <summary>The CLR's offset of the outermost part that starts at one of Go's, or -1 if none does.</summary>
    public long ToClr(long offset)
    {
        long start = 0;
        for (GoLayout whole = this; offset != 0 && !whole.IsFlat;)
        {
            if (whole.PartInGo(offset) is not { } part)
            {
                return -1;
            }
            (whole, start, offset) = (part.Layout, start + part.InClr, offset - part.InGo);
        }
        return start + offset;
    }

    private static GoLayout Describe(Type type)
    {
        long size = RuntimeHelpers.SizeOf(type.TypeHandle);
        Type? family = type.IsGenericType ? type.GetGenericTypeDefinition() : null;
        return type switch
        {
            { IsPrimitive: true } => new(GoShape.Number, size, size, size) { IsFlat = true },
            { IsValueType: false } => type == typeof(object) ? new(GoShape.Object, Word, Word, size) : Of(typeof(object)),
            _ when type == typeof(GoPtr) => new(GoShape.Pointer, Word, Word, size),
            _ when type == typeof(GoString) => new(GoShape.String, 2 * Word, Word, size),
            _ when type == typeof(GoSlice) => new(GoShape.Slice, 3 * Word, Word, size),
            _ when type == typeof(GoAny) => new(GoShape.Interface, 2 * Word, Word, size),
            _ when family == typeof(GoPtr<>) => Of(typeof(GoPtr)),
            _ when family == typeof(GoSlice<>) => Of(typeof(GoSlice)),
            _ when family == typeof(GoMap<,>) || family == typeof(GoChan<>) => Of(typeof(object)),
            _ when type.IsAssignableTo(typeof(IGoInterface)) => Of(typeof(GoAny)),
            _ when type.IsAssignableTo(typeof(IGoArray)) => Of(GoType.FieldsOf(type)[0].FieldType),
            _ when family == typeof(GoArray0<>) => Of(type.GenericTypeArguments[0]).Row(0),
            _ when type.GetCustomAttribute<InlineArrayAttribute>() is { } array => Of(type.GenericTypeArguments[0]).Row(array.Length),
            _ => DescribeStruct(type, size),
        };
    }

    private static GoLayout DescribeStruct(Type type, long clrSize)
    {
        FieldInfo[] members = GoType.FieldsOf(type);
        var fields = new GoPart[members.Length];
        (long end, long alignment, bool flat) = (0, 1, true);
        for (int i = 0; i < members.Length; i++)
        {
            GoLayout field = Of(members[i].FieldType);
            fields[i] = new GoPart(field, RoundUp(end, field.Alignment), GoType.OffsetOf(members[i]));
            (end, alignment) = (fields[i].InGo + field.GoSize, Math.Max(alignment, field.Alignment));
            flat &= field.GoSize == 0 || (field.IsFlat && fields[i].InGo == fields[i].InClr);
        }

        // Go pads after a last field of size zero, so that its address stays within the struct.
        long size = RoundUp(end > 0 && fields[^1].Layout.GoSize == 0 ? end + 1 : end, alignment);
        return new(GoShape.Struct, size, alignment, clrSize) { Fields = fields, IsFlat = flat && size == clrSize };
    }

    private static long RoundUp(long offset, long alignment) => (offset + alignment - 1) / alignment * alignment;

    private static class Known<T>
    {
        public static readonly GoLayout Layout = Of(typeof(T));
    }
}
