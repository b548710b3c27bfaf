using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>A Go channel, of either direction. It is a struct, so that a nil one can be used.</summary>
public readonly struct GoChan<T> : IEnumerable<T>
{
    public readonly GoChan? Untyped;

    /// <summary>Go's make.</summary>
    public GoChan(long capacity) => Untyped = new GoChan(capacity, GoLayout.Of<T>().GoSize);

    private GoChan(GoChan? channel) => Untyped = channel;

    public long Len => Go.Len(Untyped);

    public long Cap => Go.Cap(Untyped);

    public void Send(T value) => Go.Send(Untyped, value);

    public T Receive() => Go.Receive<T>(Untyped);

    /// <summary>Waits too. Ok is false once the channel is closed and empty.</summary>
    public (T Value, bool Ok) ReceiveOk() => Go.TryReceive<T>(Untyped);

    public void Close() => Go.Close(Untyped);

    public GoCase SendCase(T value) => Go.SendCase(Untyped, value);

    public GoCase ReceiveCase() => new(Untyped);

    /// <summary>The same channel, for a type with the same layout.</summary>
    public GoChan<TOther> Cast<TOther>() => new(Untyped);

    public GoReceiving<T> GetEnumerator() => new(Untyped);

    IEnumerator<T> IEnumerable<T>.GetEnumerator()
    {
        foreach (T value in this)
        {
            yield return value;
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<T>)this).GetEnumerator();

    public static implicit operator GoChan<T>(GoNil _) => default;

    public static bool operator ==(GoChan<T> a, GoNil _) => a.Untyped is null;

    public static bool operator !=(GoChan<T> a, GoNil _) => a.Untyped is not null;

    public static bool operator ==(GoChan<T> a, GoChan<T> b) => a.Untyped == b.Untyped;

    public static bool operator !=(GoChan<T> a, GoChan<T> b) => a.Untyped != b.Untyped;

    public override bool Equals(object? obj) => obj is GoChan<T> other && this == other;

    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Untyped);
}
