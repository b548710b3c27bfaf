using System.Runtime.CompilerServices;

namespace go;

public static partial class Go
{
    public static long Len(GoMap? map) => map?.Count ?? 0;

    public static void Clear(GoMap? map) => map?.Clear();

    public static TValue Lookup<TKey, TValue>(GoMap? map, TKey key)
    {
        int slot = map is null ? -1 : map.Find(ref Unsafe.As<TKey, byte>(ref key));
        return slot < 0 ? default! : map!.ValueAt(slot).As<TValue>();
    }

    public static (TValue, bool) TryLookup<TKey, TValue>(GoMap? map, TKey key)
    {
        int slot = map is null ? -1 : map.Find(ref Unsafe.As<TKey, byte>(ref key));
        return slot < 0 ? default : (map!.ValueAt(slot).As<TValue>(), true);
    }

    public static void Store<TKey, TValue>(GoMap? map, TKey key, TValue value)
    {
        if (map is null)
        {
            throw GoErrors.Plain("assignment to entry in nil map");
        }
        map.ValueAt(map.Insert(ref Unsafe.As<TKey, byte>(ref key))).As<TValue>() = value;
    }

    public static void Delete<TKey>(GoMap? map, TKey key) => map?.Remove(ref Unsafe.As<TKey, byte>(ref key));

    /// <summary>A key that holds an interface can be unhashable, which panics even when the map is nil.</summary>
    public static GoMap OrEmpty(GoMap? map, GoType type) => map ?? new GoMap(type);
}
