namespace go;

public static partial class crypto_fips140_package
{
    public static partial void setBypass() => Goroutine.Current.BypassesFips = true;

    public static partial void unsetBypass() => Goroutine.Current.BypassesFips = false;

    public static partial bool isBypassed() => Goroutine.Current.BypassesFips;
}
