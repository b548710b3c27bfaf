using System;

namespace go;

public static partial class unique_package
{
    public static partial ulong runtime_rand() => (ulong)Random.Shared.NextInt64();
}
