using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace go;

/// <summary>
/// A slice has to lie in an object, so mapped memory is laid over the inside of an array that never moves.
/// Pointers into such an array have their real addresses.
/// </summary>
public static unsafe class GoMappings
{
    private static readonly ulong Page = (ulong)Environment.SystemPageSize;
    private static readonly ConditionalWeakTable<object, StrongBox<ulong>> Bases = new();

    // These keep each array from being reused while any of it is mapped.
    private static readonly List<Mapping> Mapped = [];
    private static readonly Lock Gate = new();

    private static volatile bool everUsed;

    /// <summary>The address of whole pages to map over, or zero if no array can be so long.</summary>
    public static ulong Reserve(ulong length)
    {
        if (length > (ulong)Array.MaxLength - (4 * Page))
        {
            return 0;
        }
        byte[] array = GC.AllocateUninitializedArray<byte>((int)(RoundUp(length) + Page), pinned: true);
        ulong first = RoundUp((ulong)Unsafe.AsPointer(ref array[0]));
        Bases.Add(array, new(BaseOf(array)));
        everUsed = true;
        lock (Gate)
        {
            Mapped.Add(new Mapping(array) { Start = first, End = first + RoundUp(length) });
        }
        return first;
    }

    /// <summary>How much is reserved from the address on; zero outside what Reserve gave.</summary>
    public static ulong RoomAt(ulong address) => Find(address)?.End - address ?? 0;

    /// <summary>For pages that are plain memory again. A hole in the middle stays reserved.</summary>
    public static void Release(ulong address, ulong length)
    {
        lock (Gate)
        {
            if (Find(address) is not { } mapping)
            {
                return;
            }
            if (address + RoundUp(length) >= mapping.End)
            {
                mapping.End = address;
            }
            else if (address == mapping.Start)
            {
                mapping.Start += RoundUp(length);
            }
            if (mapping.Start == mapping.End)
            {
                Mapped.Remove(mapping);
            }
        }
    }

    internal static GoPtr? PointerAt(ulong address) =>
        everUsed && Find(address)?.Array is { } array ? new GoPtr(array, (nint)(address - BaseOf(array))) : default(GoPtr?);

    internal static ulong? AddressOf(GoPtr pointer) =>
        everUsed && Bases.TryGetValue(pointer.Owner!, out StrongBox<ulong>? start) ? start.Value + (ulong)pointer.Offset : null;

    private static ulong BaseOf(byte[] array) => (ulong)Unsafe.AsPointer(ref new GoPtr(array, 0).As<byte>());

    private static ulong RoundUp(ulong bytes) => (bytes + Page - 1) & ~(Page - 1);

    private static Mapping? Find(ulong address)
    {
        lock (Gate)
        {
            return Mapped.Find(mapping => mapping.Start <= address && address < mapping.End);
        }
    }

    private sealed class Mapping(byte[] array)
    {
        public readonly byte[] Array = array;
        public ulong Start;
        public ulong End;
    }
}
