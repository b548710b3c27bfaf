using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>
/// The arguments of one system call, as the kernel reads them. A converted pointer is two words, so a value made of
/// numbers and pointers, such as a Msghdr, is copied into Go's layout. Disposing copies back what the kernel changed.
/// </summary>
public sealed unsafe class GoKernelCopies : IDisposable
{
    /// <summary>sendmmsg has messages, their vectors, and then only bytes.</summary>
    private const int Deepest = 3;

    private readonly List<PinnedGCHandle<object>> pins = [];
    private readonly List<(Region Region, byte[] Given, byte[] Before)> copies = [];

    public static bool AreNeededFor(ulong argument) => GoAddress.TryFind(argument, out _) && RegionAt(GoAddress.ToPointer(argument)) is not null;

    public ulong Word(ulong argument) => GoAddress.TryFind(argument, out _) ? AddressOf(GoAddress.ToPointer(argument), 0) : argument;

    public void Dispose()
    {
        foreach ((Region region, byte[] given, byte[] before) in copies)
        {
            Visit(region.Value, leaf => CopyBack(region.At(leaf), leaf, given, before));
        }
        pins.ForEach(pin => pin.Dispose());
    }

    // The outermost value of numbers and pointers that starts there, with the elements that follow it.
    private static Region? RegionAt(GoPtr pointer)
    {
        if (GoUnsafe.Reordered(pointer) is not { } whole)
        {
            return null;
        }
        long offset = GoUnsafe.OffsetInGo(pointer, whole);
        long clrOffset = 0;
        long following = 1;
        while (offset != 0 || !IsPlain(whole))
        {
            if (!whole.HasParts || whole.PartInGo(offset) is not { } part)
            {
                return null;
            }
            long count = whole.Count == int.MaxValue && pointer.Owner is Array array ? array.Length : whole.Count;
            following = whole.Element is null ? 1 : count - (part.InGo / part.Layout.GoSize);
            (whole, offset, clrOffset) = (part.Layout, offset - part.InGo, clrOffset + part.InClr);
        }
        return whole.IsFlat || following <= 0 ? null : new Region(new GoPtr(pointer.Owner, (nint)clrOffset), whole.Row(following));
    }

    private static bool IsPlain(GoLayout layout) => layout.IsFlat || layout.Shape switch
    {
        GoShape.Pointer => true,
        GoShape.Array => layout.Count != int.MaxValue && (layout.Count == 0 || IsPlain(layout.Element!)),
        GoShape.Struct => Array.TrueForAll(layout.Fields, field => IsPlain(field.Layout)),
        _ => false,
    };

    private static void Visit(GoPart value, Action<GoPart> visitLeaf)
    {
        if (!value.Layout.HasParts)
        {
            visitLeaf(value);
            return;
        }
        for (long i = 0; i < value.Layout.Count + value.Layout.Fields.Length; i++)
        {
            GoPart part = value.Layout.Element is null ? value.Layout.Fields[i] : value.Layout.ElementAt(i);
            Visit(new GoPart(part.Layout, value.InGo + part.InGo, value.InClr + part.InClr), visitLeaf);
        }
    }

    private static Span<byte> BytesOf(GoPart leaf, byte[] copy) => copy.AsSpan((int)leaf.InGo, (int)leaf.Layout.GoSize);

    // Other goroutines may have written the rest meanwhile.
    private static void CopyBack(GoPtr place, GoPart leaf, byte[] given, byte[] before)
    {
        Span<byte> now = BytesOf(leaf, given);
        if (now.SequenceEqual(BytesOf(leaf, before)))
        {
            return;
        }
        if (leaf.Layout.IsFlat)
        {
            now.CopyTo(MemoryMarshal.CreateSpan(ref place.As<byte>(), now.Length));
        }
        else
        {
            place.As<GoPtr>() = GoAddress.ToPointer(BitConverter.ToUInt64(now));
        }
    }

    private ulong AddressOf(GoPtr pointer, int depth)
    {
        if (pointer.Owner is null)
        {
            return 0;
        }
        if (depth < Deepest && RegionAt(pointer) is { } region)
        {
            pointer = Copy(region, depth);
        }
        else if (GoUnsafe.IsMarked(pointer))
        {
            GoAddress.TryFind(GoAddress.InGo(pointer), out pointer);
        }
        pins.Add(new PinnedGCHandle<object>(pointer.Owner!));
        return (ulong)Unsafe.AsPointer(ref pointer.As<byte>());
    }

    private GoPtr Copy(Region region, int depth)
    {
        byte[] given = new byte[region.Layout.GoSize];
        Visit(region.Value, leaf =>
        {
            if (leaf.Layout.IsFlat)
            {
                MemoryMarshal.CreateSpan(ref region.At(leaf).As<byte>(), (int)leaf.Layout.GoSize).CopyTo(BytesOf(leaf, given));
            }
            else
            {
                BitConverter.TryWriteBytes(BytesOf(leaf, given), AddressOf(region.At(leaf).As<GoPtr>(), depth + 1));
            }
        });
        copies.Add((region, given, [.. given]));
        return new GoPtr(given, RawObject.ArrayStart);
    }

    private readonly record struct Region(GoPtr Start, GoLayout Layout)
    {
        public GoPart Value => new(Layout, 0, 0);

        public GoPtr At(GoPart leaf) => Start.Add(leaf.InClr);
    }
}
