using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>
/// The table behind any Go map. An entry keeps its slot for life,
/// so that a range loop survives inserts, deletes and growth.
/// </summary>
public sealed class GoMap
{
    private const int Vacant = int.MinValue;
    private const int MaxPresized = 1 << 20;

    private readonly GoType keyType;
    private readonly GoStorage keyStorage;
    private readonly GoStorage valueStorage;

    private GoSlice keys;
    private GoSlice values;
    private Slot[] slots = [];
    private int[] buckets = [0]; // a slot's index plus one, as are Slot.Next and firstFree
    private int used;
    private int firstFree;
    private bool writing;

    public GoMap(GoType type, long hint = 0)
    {
        keyType = type.Key;
        keyStorage = keyType.Storage;
        valueStorage = type.Elem.Storage;
        if (hint is > 0 and <= MaxPresized)
        {
            Resize((int)hint);
        }
    }

    public int Count { get; private set; }

    /// <summary>Slots from here up have never held an entry.</summary>
    public int Used => used;

    public GoPtr KeyAt(int slot) => new(keys.Owner, keys.Offset + (slot * keyStorage.Size));

    public GoPtr ValueAt(int slot) => new(values.Owner, values.Offset + (slot * valueStorage.Size));

    /// <summary>The slot that holds the key, or -1.</summary>
    public int Find(ref byte key)
    {
        if (writing)
        {
            throw GoProgram.Fatal("concurrent map read and map write");
        }
        return IsEmptyFor(ref key) ? -1 : Find(ref key, HashOf(ref key));
    }

    /// <summary>The slot of the key, which is added with a zero value if it is new.</summary>
    public int Insert(ref byte key)
    {
        int hash = HashOf(ref key);
        BeginWrite();
        int slot = Find(ref key, hash);
        if (slot < 0)
        {
            slot = TakeSlot(hash);
        }

        // Equal keys can differ, as +0 and -0 do; Go keeps the latest.
        keyStorage.Copy(ref KeyAt(slot).As<byte>(), ref key);
        writing = false;
        return slot;
    }

    public void Remove(ref byte key)
    {
        if (IsEmptyFor(ref key))
        {
            return;
        }
        int hash = HashOf(ref key);
        BeginWrite();
        int slot = Find(ref key, hash);
        if (slot >= 0)
        {
            Release(slot);
        }
        writing = false;
    }

    public void Clear()
    {
        keyStorage.Clear(keys, used);
        valueStorage.Clear(values, used);
        Array.Clear(buckets);
        Count = used = firstFree = 0;
    }

    public bool IsLive(int slot) => slot < used && slots[slot].Hash != Vacant;

    public GoMap Clone()
    {
        var clone = (GoMap)MemberwiseClone();
        clone.Resize(slots.Length);
        return clone;
    }

    /// <summary>Go refuses an unhashable key in other words when there is nothing to search.</summary>
    internal static bool CheckHashable(GoType keyType, ref byte key) =>
        GoHash.UnhashableIn(keyType, ref key) is { } type ? throw GoErrors.Plain($"hash of unhashable type: {type}") : true;

    private bool IsEmptyFor(ref byte key) => Count == 0 && CheckHashable(keyType, ref key);

    private int HashOf(ref byte key) => (int)(GoHash.Value(keyType, ref key, 0) >> 33);

    private void BeginWrite()
    {
        if (writing)
        {
            throw GoProgram.Fatal("concurrent map writes");
        }
        writing = true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int Find(ref byte key, int hash)
    {
        int slot = buckets[hash & (buckets.Length - 1)] - 1;
        while (slot >= 0 && (slots[slot].Hash != hash || !keyType.Equal(ref key, ref KeyAt(slot).As<byte>())))
        {
            slot = slots[slot].Next - 1;
        }
        return slot;
    }

    private int TakeSlot(int hash)
    {
        int slot = firstFree - 1;
        if (slot >= 0)
        {
            firstFree = slots[slot].Next;
        }
        else
        {
            if (used == slots.Length)
            {
                Resize(Math.Max(4, used * 2));
            }
            slot = used++;
        }
        Count++;
        Link(slot, hash);
        return slot;
    }

    private void Link(int slot, int hash)
    {
        ref int bucket = ref buckets[hash & (buckets.Length - 1)];
        slots[slot] = new Slot { Hash = hash, Next = bucket };
        bucket = slot + 1;
    }

    private void Release(int slot)
    {
        ref int link = ref buckets[slots[slot].Hash & (buckets.Length - 1)];
        while (link != slot + 1)
        {
            link = ref slots[link - 1].Next;
        }
        link = slots[slot].Next;
        slots[slot] = new Slot { Hash = Vacant, Next = firstFree };
        firstFree = slot + 1;
        keyStorage.Zero(ref KeyAt(slot).As<byte>());
        valueStorage.Zero(ref ValueAt(slot).As<byte>());
        Count--;
    }

    private void Resize(int capacity)
    {
        keys = keyStorage.Resized(keys, capacity);
        values = valueStorage.Resized(values, capacity);
        Slot[] old = slots;
        slots = new Slot[capacity];
        buckets = new int[System.Numerics.BitOperations.RoundUpToPowerOf2((uint)capacity | 1)];
        for (int slot = 0; slot < used; slot++)
        {
            if (old[slot].Hash == Vacant)
            {
                slots[slot] = old[slot];
            }
            else
            {
                Link(slot, old[slot].Hash);
            }
        }
    }

    private struct Slot
    {
        public int Hash;
        public int Next;
    }
}
