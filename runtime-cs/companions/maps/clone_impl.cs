namespace go;

public static partial class maps_package
{
    public static partial GoAny clone(GoAny m) => new(m.Type, ((GoMap)m.Data!).Clone());
}
