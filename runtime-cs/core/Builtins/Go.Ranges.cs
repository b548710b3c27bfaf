using System.Runtime.CompilerServices;

namespace go;

// What foreach needs to range over Go's values.

/// <summary>A slice's elements. Each is read when its turn comes.</summary>
public struct GoElements<T>(GoSlice slice)
{
    private readonly GoPtr first = slice.Data;
    private readonly int count = slice.Length;
    private int index = -1;

    public readonly ref T Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => ref Unsafe.Add(ref first.As<T>(), index);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool MoveNext() => ++index < count;
}

/// <summary>A slice's elements with their indices.</summary>
public struct GoIndexed<T>(GoSlice slice)
{
    private int index = -1;

    public readonly (long, T) Current
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => (index, Unsafe.Add(ref slice.Data.As<T>(), index));
    }

    public readonly GoIndexed<T> GetEnumerator() => this;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool MoveNext() => ++index < slice.Length;
}

public struct GoEntries<TKey, TValue>(GoMap? map)
{
    private GoMapRange range = new(map);
    private int slot;

    public readonly (TKey Key, TValue Value) Current => (map!.KeyAt(slot).As<TKey>(), map.ValueAt(slot).As<TValue>());

    public bool MoveNext() => (slot = range.NextSlot()) >= 0;
}

/// <summary>What a channel gives until it is closed.</summary>
public struct GoReceiving<T>(GoChan? channel)
{
    public T Current { get; private set; } = default!;

    public bool MoveNext()
    {
        (Current, bool open) = Go.TryReceive<T>(channel);
        return open;
    }
}

/// <summary>The state of a range-over-func loop, which panics as Go does if the iterator misuses the body.</summary>
public struct GoRange
{
    private State state;

    private enum State
    {
        Ready,
        Running,
        Stopped,
        Ended,
    }

    /// <summary>Which of the body's jumps out of the loop was taken, from 1, or else 0.</summary>
    public int Exit { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Enter()
    {
        (State found, state) = (state, State.Running);
        if (found != State.Ready)
        {
            throw Misuse(found);
        }
    }

    public bool Continue()
    {
        state = State.Ready;
        return true;
    }

    public bool Break() => Leave(0);

    public bool Leave(int exit)
    {
        (state, Exit) = (State.Stopped, exit);
        return false;
    }

    public void End() => state = state == State.Running
        ? throw GoErrors.Runtime("range function recovered a loop body panic and did not resume panicking")
        : State.Ended;

    private static GoException Misuse(State found) => GoErrors.Runtime("range function continued iteration after " + found switch
    {
        State.Running => "loop body panic",
        State.Ended => "whole loop exit",
        _ => "function for loop body returned false",
    });
}
