using System;
using System.Globalization;
using System.Numerics;

namespace go;

/// <summary>
/// A range loop over a map, in an order that varies as Go's does: a small map's entries are rotated,
/// and a larger one's scattered. Entries in slots that it did not start with are not visited.
/// </summary>
public struct GoMapRange
{
    private const int SmallMap = 8;
    private const int MaxStride = 63;

    private readonly GoMap? map;
    private readonly int limit;
    private readonly int mask;
    private readonly int stride = 1;
    private int slot;
    private int stepsLeft;

    public GoMapRange(GoMap? map)
    {
        if (map is not { Count: > 0 })
        {
            return;
        }
        (this.map, limit) = (map, map.Used);
        stepsLeft = (int)BitOperations.RoundUpToPowerOf2((uint)Math.Max(limit, SmallMap));
        mask = stepsLeft - 1;

        // A model's schedule has to repeat, whatever came before it.
        if (Goroutine.Current is { InModel: false } goroutine)
        {
            ulong bits = goroutine.MapOrder.Next();
            slot = (int)bits & mask;
            stride = limit <= SmallMap ? 1 : ((int)(bits >> 32) & MaxStride) | 1;
        }
    }

    /// <summary>The next entry's slot, or -1. An odd stride reaches every slot once.</summary>
    public int NextSlot()
    {
        while (stepsLeft > 0)
        {
            int visited = slot;
            (slot, stepsLeft) = ((slot + stride) & mask, stepsLeft - 1);
            if (visited < limit && map!.IsLive(visited))
            {
                return visited;
            }
        }
        return -1;
    }
}

/// <summary>
/// The numbers that order one goroutine's range loops. Each goroutine draws its own start from its parent's,
/// so that a seed gives the same orders however the threads interleave.
/// </summary>
public sealed class GoMapOrder(ulong state)
{
    public const string SeedVariable = "HEDDLE_MAP_SEED";

    public static GoMapOrder FromEnvironment() => new(Environment.GetEnvironmentVariable(SeedVariable) switch
    {
        null or "" => (ulong)Random.Shared.NextInt64(),
        string text when ulong.TryParse(text, NumberStyles.None, CultureInfo.InvariantCulture, out ulong seed) => seed,
        string text => Refuse(text),
    });

    public ulong Next() => GoHash.Mix(0, GoHash.Mix(0, ++state));

    private static ulong Refuse(string text)
    {
        GoProgram.WriteError(((GoString)$"{SeedVariable} is \"{text}\", not a decimal number below 2^64\n").Span);
        GoProgram.Exit(GoProgram.FailureStatus);
        return 0;
    }
}
