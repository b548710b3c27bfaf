using System;

namespace go;

/// <summary>Keeps alive the objects at some addresses, for a function marked //go:uintptrescapes.</summary>
public readonly struct GoHeld(ulong[] addresses) : IDisposable
{
    private readonly object?[] owners = Array.ConvertAll(addresses, address => GoAddress.TryFind(address, out GoPtr found) ? found.Owner : null);

    public void Dispose() => GC.KeepAlive(owners);
}
