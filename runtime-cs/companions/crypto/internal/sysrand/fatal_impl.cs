namespace go;

public static partial class crypto_internal_sysrand_package
{
    public static partial void fatal(GoString cause) => throw GoProgram.Fatal(cause.ToString());
}
