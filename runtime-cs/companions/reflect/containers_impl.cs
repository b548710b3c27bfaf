using static go.internal_abi_package;

namespace go;

// A map or channel reaches Go as a pointer whose owner it is.
public static partial class reflect_package
{
    public static partial GoPtr newMap(GoPtr t, long hint) => new(new GoMap(TypeIn(t), hint), 0);

    public static partial long maplen(GoPtr m) => ((GoMap?)m.Owner)?.Count ?? 0;

    public static partial void clearMap(GoPtr m) => ((GoMap?)m.Owner)?.Clear();

    public static partial GoPtr mapaccess(GoPtr t, GoPtr m, GoPtr key) =>
        OrEmpty(m, t) is var map && map.Find(ref key.As<byte>()) is >= 0 and int slot ? map.ValueAt(slot) : default;

    public static partial void mapdelete(GoPtr t, GoPtr m, GoPtr key) => OrEmpty(m, t).Remove(ref key.As<byte>());

    public static partial GoPtr mapassign(GoPtr m, GoPtr key)
    {
        GoMap map = (GoMap?)m.Owner ?? throw GoErrors.Plain("assignment to entry in nil map");
        return map.ValueAt(map.Insert(ref key.As<byte>()));
    }

    public static partial GoPtr startRange(GoPtr m) => Go.New(((GoMap?)m.Owner, new GoMapRange((GoMap?)m.Owner)));

    public static partial (GoPtr, GoPtr) nextEntry(GoPtr entries)
    {
        ref (GoMap Map, GoMapRange Range) state = ref entries.As<(GoMap, GoMapRange)>();
        int slot = state.Range.NextSlot();
        return slot < 0 ? default : (state.Map.KeyAt(slot), state.Map.ValueAt(slot));
    }

    public static partial GoPtr newChannel(long capacity, ulong goSize) => new(new GoChan(capacity, (long)goSize), 0);

    public static partial long chanlen(GoPtr channel) => Go.Len((GoChan?)channel.Owner);

    public static partial long chancap(GoPtr channel) => Go.Cap((GoChan?)channel.Owner);

    public static partial void chanclose(GoPtr channel) => Go.Close((GoChan?)channel.Owner);

    public static partial (long, GoPtr) choose(GoSlice<GoPtr> channels, GoSlice<GoPtr> parcels, bool wait)
    {
        var cases = new GoCase[channels.Len];
        for (int i = 0; i < cases.Length; i++)
        {
            cases[i] = new GoCase((GoChan?)channels[i].Owner, parcels[i].Owner);
        }
        (int chosen, object? received) = GoChan.Select(cases, wait);
        return (chosen, new GoPtr(received, 0));
    }

    // An unhashable key panics even when the map is nil.
    private static GoMap OrEmpty(GoPtr m, GoPtr t) => (GoMap?)m.Owner ?? new GoMap(TypeIn(t));
}
