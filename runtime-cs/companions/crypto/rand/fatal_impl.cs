namespace go;

public static partial class crypto_rand_package
{
    public static partial void fatal(GoString cause) => throw GoProgram.Fatal(cause.ToString());
}
