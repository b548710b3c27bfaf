using System;

namespace go;

/// <summary>
/// Package unsafe, with the meaning that Go's layout gives it. The CLR reorders fields and widens pointers, so each
/// step is translated, and one that has no counterpart stops with its cause.
/// </summary>
/// <remarks>
/// An unsafe.Pointer stands for the outermost part that starts where it points. Any other place, such as a field that
/// the CLR moved to the front of its struct, or a word within a string, is given by Go's offset plus a mark.
/// </remarks>
public static class GoUnsafe
{
    private const long Mark = 1L << 62;

    /// <summary>The conversion of a *T to unsafe.Pointer.</summary>
    public static GoPtr Pointer<T>(GoPtr typed) => (IsWholeOrNil<T>(typed) || typed.Owner is byte[]) ? typed : Pointer(typed, GoLayout.Of<T>());

    public static GoPtr Pointer(GoPtr typed, GoType target) => (typed.Owner is null or byte[]) ? typed : Pointer(typed, GoLayout.Of(target.Clr));

    /// <summary>The conversion of an unsafe.Pointer to *T.</summary>
    public static GoPtr View<T>(GoPtr pointer, string name) =>
        IsWholeOrNil<T>(pointer) ? pointer : TryView(pointer, GoLayout.Of<T>(), out GoPtr typed) ? typed : throw Mismatch("*" + name);

    /// <summary>The same for an array of T that is too long for the CLR to have its type.</summary>
    public static GoPtr ViewRow<T>(GoPtr pointer, long length, string name) =>
        TryView(pointer, GoLayout.Of<T>().Row(length), out GoPtr typed) ? typed : throw Mismatch("*" + name);

    public static GoPtr View(GoPtr pointer, GoType target) =>
        TryView(pointer, GoLayout.Of(target.Clr), out GoPtr typed) ? typed : throw Mismatch($"*{target}");

    /// <summary>As View, for a T of one pointer that only sync/atomic reads, which can keep that in a number's place.</summary>
    public static GoPtr ViewForAtomics<T>(GoPtr pointer, string name) =>
        Reordered(pointer) is null ? pointer.Shifted(-(int)GoLayout.Of<T>().LeafInGo(0)!.Value.InClr) : View<T>(pointer, name);

    /// <summary>unsafe.Slice, which needs that many values to lie in a row.</summary>
    public static GoSlice<T> Slice<T>(GoPtr first, long length, long goSize, string name)
    {
        GoSlice slice = Go.UnsafeSlice(first, length, goSize);
        bool inRow = length <= 1 || ((first.Owner?.GetType() == typeof(T[]) || first.Owner is byte[]) && GoLayout.Of<T>().IsFlat)
            || TryView(Pointer<T>(first), GoLayout.Of<T>().Row(length), out _);
        return inRow ? slice.Typed<T>() : throw Mismatch("[]" + name);
    }

    public static GoPtr Add(GoPtr pointer, long bytes) =>
        Reordered(pointer) is { } whole ? At(pointer.Owner!, whole, OffsetInGo(pointer, whole) + bytes) : pointer.Add(bytes);

    /// <summary>A struct and its first field have one address in Go, wherever the CLR has put the field.</summary>
    public static bool Equal(GoPtr a, GoPtr b) =>
        a == b || (a.Owner == b.Owner && Reordered(a) is { } whole && OffsetInGo(a, whole) == OffsetInGo(b, whole));

    /// <summary>An unsafe.Pointer for C#, which reads it with As.</summary>
    public static GoPtr Stored(GoPtr pointer)
    {
        if (!IsMarked(pointer) || Reordered(pointer) is not { } whole)
        {
            return pointer;
        }
        long offset = whole.ToClr(pointer.Offset - Mark);
        return offset >= 0 ? new GoPtr(pointer.Owner, (nint)offset) : throw GoProgram.Abandon("an unsafe.Pointer to no field, given to a companion");
    }

    internal static bool IsMarked(GoPtr pointer) => pointer.Offset >= Mark / 2 && pointer.Owner is not byte[];

    /// <summary>The layout of a pointer's object, if the CLR's is not Go's.</summary>
    internal static GoLayout? Reordered(GoPtr pointer) =>
        pointer.Owner is not (null or byte[]) && GoLayout.OfOwner(pointer.Owner) is { IsFlat: false } whole ? whole : null;

    internal static long OffsetInGo(GoPtr pointer, GoLayout whole) =>
        IsMarked(pointer) ? pointer.Offset - Mark : whole.ToGo(pointer.Offset, outermost: true);

    internal static GoPtr At(object owner, GoLayout whole, long offsetInGo)
    {
        long stored = whole.ToClr(offsetInGo);
        return new GoPtr(owner, (nint)(stored >= 0 && whole.ToGo(stored, outermost: true) == offsetInGo ? stored : Mark + offsetInGo));
    }

    internal static Exception Mismatch(string view) =>
        GoProgram.Abandon($"an unsafe conversion to {view} of memory that the CLR lays out differently");

    internal static bool TryView(GoPtr pointer, GoLayout view, out GoPtr typed)
    {
        typed = pointer;
        if (pointer.Owner is null || view.GoSize == 0)
        {
            return true;
        }
        if (Reordered(pointer) is not { } whole)
        {
            return view.IsFlat && (pointer.Owner is byte[] || GoLayout.OfOwner(pointer.Owner) is not null);
        }
        long start = OffsetInGo(pointer, whole);
        if (whole.LeafInGo(start) is not { } leaf)
        {
            return false;
        }
        typed = new GoPtr(pointer.Owner, (nint)(leaf.InClr + (start - leaf.InGo) - view.LeafInGo(0)!.Value.InClr));
        long end = pointer.Owner is Array array ? RawObject.ArrayStart + (array.LongLength * whole.Fields[0].Layout.Element!.GoSize) : whole.GoSize;
        return Coincides(whole, new GoPart(view, start, typed.Offset), end);
    }

    // Most conversions, such as those around an atomic pointer, need no layout, which takes milliseconds to find.
    private static bool IsWholeOrNil<T>(GoPtr pointer) => pointer.Owner is null || (pointer.Offset == 0 && pointer.Owner is GoBox<T>);

    private static GoPtr Pointer(GoPtr typed, GoLayout target)
    {
        if (Reordered(typed) is not { } whole)
        {
            return typed;
        }
        long start = whole.ToGo(typed.Offset + (target.LeafInGo(0)?.InClr ?? 0), outermost: false);
        bool plain = IsMarked(typed) || start == whole.ToGo(typed.Offset, outermost: true) || (target.GoSize == 0 && whole.GoSize == 0);
        return plain ? typed : new GoPtr(typed.Owner, (nint)(Mark + start));
    }

    /// <summary>Whether each part of a view, up to the object's end, is where the CLR keeps what Go has there.</summary>
    private static bool Coincides(GoLayout whole, GoPart view, long end)
    {
        if (view.Layout.GoSize == 0 || view.InGo >= end || IsPartOf(whole, view, end))
        {
            return true;
        }
        if (view.Layout.IsFlat)
        {
            return CoversNumbers(whole, view, end);
        }
        for (long i = 0; i < view.Layout.Count + view.Layout.Fields.Length; i++)
        {
            GoPart part = view.Layout.Element is null ? view.Layout.Fields[i] : view.Layout.ElementAt(i);
            if (view.InGo + part.InGo >= end)
            {
                break;
            }
            if (!Coincides(whole, new GoPart(part.Layout, view.InGo + part.InGo, view.InClr + part.InClr), end))
            {
                return false;
            }
        }
        return view.Layout.HasParts;
    }

    private static bool IsPartOf(GoLayout whole, GoPart view, long end)
    {
        (GoLayout wanted, long inGo, long inClr) = view;
        while (true)
        {
            bool alike = whole == wanted || (!wanted.IsFlat && !wanted.HasParts && whole.Shape == wanted.Shape)
                || (whole.Shape, wanted.Shape) is (GoShape.Slice, GoShape.String);
            if (alike && inGo == 0 && inClr == 0)
            {
                return true;
            }
            if (whole.PartInGo(inGo) is not { } part)
            {
                return false;
            }
            bool runsOn = Math.Min(wanted.GoSize, end - view.InGo) <= whole.GoSize - inGo;
            if (wanted.Element is not null && wanted.Element == whole.Element && (part.InGo, part.InClr) == (inGo, inClr) && runsOn)
            {
                return true;
            }
            (whole, inGo, inClr) = (part.Layout, inGo - part.InGo, inClr - part.InClr);
        }
    }

    private static bool CoversNumbers(GoLayout whole, GoPart view, long end)
    {
        for (long next = view.InGo; next < Math.Min(end, view.InGo + view.Layout.GoSize);)
        {
            if (whole.LeafInGo(next) is not { Layout.IsFlat: true } leaf || leaf.InClr - leaf.InGo != view.InClr - view.InGo)
            {
                return false;
            }
            next = leaf.InGo + leaf.Layout.GoSize;
        }
        return true;
    }
}
