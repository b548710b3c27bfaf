using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>A Go map. It is a struct, so that a nil one can be read.</summary>
public readonly struct GoMap<TKey, TValue> : IEnumerable<(TKey Key, TValue Value)>
{
    public readonly GoMap? Untyped;

    /// <summary>Go's make. The type is the map's own.</summary>
    public GoMap(GoType type, long hint = 0) => Untyped = new GoMap(type, hint);

    /// <summary>A literal.</summary>
    public GoMap(GoType type, ReadOnlySpan<(TKey, TValue)> entries) : this(type, entries.Length)
    {
        foreach (ref readonly (TKey Key, TValue Value) entry in entries)
        {
            Untyped!.ValueAt(Untyped.Insert(ref Unsafe.As<TKey, byte>(ref Unsafe.AsRef(in entry.Key)))).As<TValue>() = entry.Value;
        }
    }

    private GoMap(GoMap? table) => Untyped = table;

    public long Len => Untyped?.Count ?? 0;

    /// <summary>The zero value for a key that is not there.</summary>
    public TValue this[TKey key]
    {
        get => Find(ref key) is >= 0 and int slot ? Untyped!.ValueAt(slot).As<TValue>() : default!;
        set => Set(key, value);
    }

    /// <summary>For a map that is no variable, whose indexer C# may refuse to set.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Set(TKey key, TValue value)
    {
        GoMap table = Untyped ?? throw GoErrors.Plain("assignment to entry in nil map");
        table.ValueAt(table.Insert(ref Unsafe.As<TKey, byte>(ref key))).As<TValue>() = value;
    }

    public (TValue Value, bool Ok) Lookup(TKey key) => Find(ref key) is >= 0 and int slot ? (Untyped!.ValueAt(slot).As<TValue>(), true) : default;

    public void Delete(TKey key)
    {
        if (Untyped is null)
        {
            Find(ref key);
        }
        Untyped?.Remove(ref Unsafe.As<TKey, byte>(ref key));
    }

    public void Clear() => Untyped?.Clear();

    /// <summary>For a struct or array key that holds an interface, which only its type can find.</summary>
    public GoMap<TKey, TValue> OrEmpty(GoType type) => Untyped is null ? new(type) : this;

    /// <summary>The same map, for types with the same layout.</summary>
    public GoMap<TOtherKey, TOtherValue> Cast<TOtherKey, TOtherValue>() => new(Untyped);

    public GoEntries<TKey, TValue> GetEnumerator() => new(Untyped);

    IEnumerator<(TKey Key, TValue Value)> IEnumerable<(TKey Key, TValue Value)>.GetEnumerator()
    {
        foreach ((TKey, TValue) entry in this)
        {
            yield return entry;
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<(TKey, TValue)>)this).GetEnumerator();

    public static implicit operator GoMap<TKey, TValue>(GoNil _) => default;

    public static bool operator ==(GoMap<TKey, TValue> a, GoNil _) => a.Untyped is null;

    public static bool operator !=(GoMap<TKey, TValue> a, GoNil _) => a.Untyped is not null;

    public override bool Equals(object? obj) => obj is GoMap<TKey, TValue> other && Untyped == other.Untyped;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Untyped);

    // An unhashable key panics even when the map is nil.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private int Find(ref TKey key)
    {
        if (Untyped is not null)
        {
            return Untyped.Find(ref Unsafe.As<TKey, byte>(ref key));
        }
        if (typeof(TKey).IsAssignableTo(typeof(IGoInterface)))
        {
            GoMap.CheckHashable(GoType.Any, ref Unsafe.As<TKey, byte>(ref key));
        }
        return -1;
    }
}
