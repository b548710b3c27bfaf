using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>
/// Reads and writes through an unsafe.Pointer word by word, so that a string, slice or interface can be taken
/// for its header, and the reverse. The CLR stores neither as Go does, so no lasting pointer could do this.
/// </summary>
public static class GoWords
{
    private const int Word = 8;

    public static GoPtr Field(GoPtr whole, long offset) => whole.IsNil ? throw GoErrors.NilDereference() : GoUnsafe.Add(whole, offset);

    public static T Read<T>(GoPtr pointer, string name)
    {
        if (GoUnsafe.TryView(pointer, GoLayout.Of<T>(), out GoPtr typed))
        {
            return typed.As<T>();
        }
        var copy = new GoBox<T>();
        Move(copy.Pointer, pointer, GoLayout.Of<T>(), name);
        return copy.V;
    }

    public static void Write<T>(GoPtr pointer, string name, T value)
    {
        if (GoUnsafe.TryView(pointer, GoLayout.Of<T>(), out GoPtr typed))
        {
            Go.Assign(ref typed.As<T>(), value);
        }
        else
        {
            Move(pointer, Go.New(value), GoLayout.Of<T>(), name);
        }
    }

    private static void Move(GoPtr to, GoPtr from, GoLayout view, string name)
    {
        for (long done = 0; done < view.GoSize;)
        {
            if (view.LeafInGo(done) is null)
            {
                done++; // padding
                continue;
            }
            (Place target, Place source) = (Find(to, done, name), Find(from, done, name));
            long count = Math.Min(view.GoSize - done, Math.Min(target.Left, source.Left));
            if (target.Shape == GoShape.Number && source.Shape == GoShape.Number)
            {
                source.Bytes(count).CopyTo(target.Bytes(count));
            }
            else if (target.Shape == GoShape.Interface && target.Within == 0 && view.GoSize - done >= 2 * Word)
            {
                target.Start.As<GoAny>() = Interface(Load(source, name), Load(Find(from, done + Word, name), name), name);
                count = 2 * Word;
            }
            else
            {
                Store(target, count >= Word ? Load(source, name) : throw GoUnsafe.Mismatch("*" + name), name);
                count = Word;
            }
            done += count;
        }
    }

    private static Place Find(GoPtr pointer, long offset, string name)
    {
        if (GoUnsafe.Reordered(pointer) is not { } whole)
        {
            return GoLayout.OfOwner(pointer.Owner!) is null ? throw GoUnsafe.Mismatch("*" + name) : new Place(GoShape.Number, pointer, offset, long.MaxValue);
        }
        offset += GoUnsafe.OffsetInGo(pointer, whole);
        GoPart leaf = whole.LeafInGo(offset) ?? throw GoUnsafe.Mismatch("*" + name);
        long within = offset - leaf.InGo;
        return leaf.Layout.IsFlat || within % Word == 0
            ? new Place(leaf.Layout.IsFlat ? GoShape.Number : leaf.Layout.Shape, new GoPtr(pointer.Owner, (nint)leaf.InClr), within, leaf.Layout.GoSize - within)
            : throw GoUnsafe.Mismatch("*" + name);
    }

    // A word is kept as a pointer, which can hold any number too.
    private static GoPtr Load(Place from, string name) => (from.Shape, from.Within / Word) switch
    {
        (GoShape.Number, _) => GoAddress.ToPointer(MemoryMarshal.Read<ulong>(from.Bytes(Word))),
        (GoShape.Pointer, _) => from.Start.As<GoPtr>(),
        (GoShape.Object, _) => new GoPtr(from.Start.As<object?>(), 0),
        (GoShape.String or GoShape.Slice, 0) => from.Start.As<GoString>().Data,
        (GoShape.String or GoShape.Slice, 1) => GoAddress.ToPointer((ulong)from.Start.As<GoString>().Length),
        (GoShape.Slice, _) => GoAddress.ToPointer((ulong)from.Start.As<GoSlice>().Capacity),
        (GoShape.Interface, 0) => new GoPtr(from.Start.As<GoAny>().Type, 0),
        _ => DataWord(from.Start.As<GoAny>(), name),
    };

    private static void Store(Place to, GoPtr word, string name)
    {
        switch (to.Shape)
        {
            case GoShape.Number:
                MemoryMarshal.Write(to.Bytes(Word), GoAddress.InGo(word));
                break;
            case GoShape.Pointer:
                to.Start.As<GoPtr>() = word;
                break;
            case GoShape.Object when word.Offset == 0 && word.Owner is null or GoMap or GoChan or Delegate:
                to.Start.As<object?>() = word.Owner;
                break;
            case GoShape.String:
                to.Start.As<GoString>() = Go.View(WithWord(Go.View(to.Start.As<GoString>()), to.Within / Word, word).Typed<byte>());
                break;
            case GoShape.Slice:
                to.Start.As<GoSlice>() = WithWord(to.Start.As<GoSlice>(), to.Within / Word, word);
                break;
            default:
                throw GoUnsafe.Mismatch("*" + name);
        }
    }

    private static GoSlice WithWord(GoSlice slice, long index, GoPtr word) => index switch
    {
        0 => new GoSlice(word.Owner, GoUnsafe.Stored(word).NarrowOffset, slice.Length, slice.Capacity),
        1 => new GoSlice(slice.Owner, slice.Offset, GoMemory.CheckedBytes((long)GoAddress.Of(word)), slice.Capacity),
        _ => new GoSlice(slice.Owner, slice.Offset, slice.Length, GoMemory.CheckedBytes((long)GoAddress.Of(word))),
    };

    // Go keeps a value of one pointer in the interface itself, and points at any other.
    private static GoPtr DataWord(GoAny value, string name) =>
        value.Type is { Kind: GoKind.Struct or GoKind.Array } type && IsOnePointer(type)
            ? Load(Find(new GoPtr(value.Data, 0), 0, name), name)
            : GoAny.UnboxPointer(value.Data);

    private static GoAny Interface(GoPtr typeWord, GoPtr data, string name) => typeWord.Owner switch
    {
        null => default,
        GoType { Kind: GoKind.Pointer } type => GoAny.OfPointer(type, GoUnsafe.View(data, type.Elem)),
        GoType { Kind: GoKind.UnsafePointer or GoKind.Map or GoKind.Chan or GoKind.Func } type => GoAny.OfPointer(type, data),
        GoType type => type.Box(GoUnsafe.View(IsOnePointer(type) ? Go.New(data).Untyped : data, type)),
        _ => throw GoUnsafe.Mismatch("*" + name),
    };

    private static bool IsOnePointer(GoType type) =>
        GoLayout.Of(type.Clr) is { GoSize: Word } layout && layout.LeafInGo(0)?.Layout.Shape is GoShape.Pointer or GoShape.Object;

    /// <summary>A byte within the number, pointer or header at Start, and how many follow it there.</summary>
    private readonly record struct Place(GoShape Shape, GoPtr Start, long Within, long Left)
    {
        public Span<byte> Bytes(long count) => MemoryMarshal.CreateSpan(ref Unsafe.Add(ref Start.As<byte>(), (nint)Within), (int)count);
    }
}
