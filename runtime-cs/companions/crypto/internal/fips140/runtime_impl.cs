using System;

namespace go;

public static partial class crypto_internal_fips140_package
{
    // The indicator belongs to a goroutine, and a thread serves one after another.
    [ThreadStatic]
    private static (long Goroutine, byte Value) indicator;

    public static partial byte getIndicator() => indicator.Goroutine == Goroutine.Current.Id ? indicator.Value : (byte)0;

    public static partial void setIndicator(byte value) => indicator = (Goroutine.Current.Id, value);

    public static partial void fatal(GoString cause) => throw GoProgram.Fatal(cause.ToString());
}
