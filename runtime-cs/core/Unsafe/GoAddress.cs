using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

namespace go;

/// <summary>
/// Pointers as integers. The collector moves objects, so each gets a lasting number
/// in a range that no real address has, with the offset in the low half.
/// </summary>
public static unsafe class GoAddress
{
    private const ulong Tag = 0x6000_0000_0000_0000;

    // Added where the offset is Go's, in an object that the CLR lays out differently.
    private const ulong GoOffsetTag = 0x8000_0000;

    private static readonly ConditionalWeakTable<object, StrongBox<uint>> Numbers = new();
    private static readonly Dictionary<uint, WeakReference<object>> Owners = [];
    private static readonly Lock Gate = new();

    // Native memory is reached by an offset from an object that never moves.
    private static readonly byte[] NativeOwner = GC.AllocateArray<byte>(1, pinned: true);
    private static readonly nint NativeBase = (nint)Unsafe.AsPointer(ref new GoPtr(NativeOwner, 0).As<byte>());

    private static uint lastNumber;
    private static int sweepAt = 1024;

    // Go keeps an object alive while its uintptr is on its way back to a pointer or into a system call.
    [ThreadStatic]
    private static object[]? recent;
    [ThreadStatic]
    private static int recentCount;

    /// <summary>The conversion of an unsafe.Pointer to uintptr, to which code may add Go's offsets.</summary>
    public static ulong InGo(GoPtr pointer) => GoUnsafe.Reordered(pointer) is { } whole
        ? GoOffsetTag + Of(new GoPtr(pointer.Owner, (nint)GoUnsafe.OffsetInGo(pointer, whole)))
        : Of(pointer);

    /// <summary>The same for the library's overlays, whose offsets are the CLR's.</summary>
    public static ulong Of(GoPtr pointer)
    {
        if (pointer.Owner is null)
        {
            return 0;
        }
        if (pointer.Owner == NativeOwner)
        {
            return (ulong)(NativeBase + pointer.Offset);
        }
        if (GoMappings.AddressOf(pointer) is { } mapped)
        {
            return mapped;
        }
        if (GoUnsafe.IsMarked(pointer))
        {
            return InGo(pointer);
        }
        (recent ??= new object[8])[recentCount++ & 7] = pointer.Owner;
        return Tag + ((ulong)Numbers.GetValue(pointer.Owner, Register).Value << 32) + (ulong)pointer.Offset;
    }

    /// <summary>For runtime.GC, whose caller has no address on its way anywhere.</summary>
    public static void ForgetRecent() => recent = null;

    public static GoPtr ToPointer(ulong address)
    {
        if (address == 0)
        {
            return default;
        }
        if (!TryFindObject(address, out GoPtr pointer))
        {
            return GoMappings.PointerAt(address) ?? new GoPtr(NativeOwner, (nint)address - NativeBase);
        }
        return (address & GoOffsetTag) != 0 && GoUnsafe.Reordered(pointer) is { } whole ? GoUnsafe.At(pointer.Owner!, whole, pointer.Offset) : pointer;
    }

    /// <summary>Whether the integer came from a pointer to a live object, and where the CLR keeps the byte that it names.</summary>
    public static bool TryFind(ulong address, out GoPtr pointer)
    {
        bool found = TryFindObject(address, out pointer);
        if (found && (address & GoOffsetTag) != 0 && GoUnsafe.Reordered(pointer)?.LeafInGo(pointer.Offset) is { } leaf)
        {
            pointer = pointer.Add(leaf.InClr - leaf.InGo);
        }
        return found;
    }

    private static bool TryFindObject(ulong address, out GoPtr pointer)
    {
        address &= ~GoOffsetTag;
        pointer = default;
        if (address >> 60 != Tag >> 60)
        {
            return false;
        }
        lock (Gate)
        {
            if (!Owners.TryGetValue((uint)((address - Tag) >> 32), out var weak) || !weak.TryGetTarget(out object? owner))
            {
                return false;
            }
            pointer = new GoPtr(owner, (nint)(uint)address);
            return true;
        }
    }

    private static StrongBox<uint> Register(object owner)
    {
        lock (Gate)
        {
            if (Owners.Count >= sweepAt)
            {
                foreach (uint dead in Owners.Where(entry => !entry.Value.TryGetTarget(out _)).Select(entry => entry.Key).ToList())
                {
                    Owners.Remove(dead);
                }
                sweepAt = 1024 + (Owners.Count * 2);
            }
            do
            {
                lastNumber = (lastNumber + 1) & 0x0fff_ffff;
            }
            while (!Owners.TryAdd(lastNumber, new WeakReference<object>(owner)));
            return new StrongBox<uint>(lastNumber);
        }
    }
}
