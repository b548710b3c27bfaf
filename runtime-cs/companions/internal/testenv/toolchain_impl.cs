namespace go;

public static partial class internal_testenv_package
{
    public static partial void abandon(GoString reason) => throw GoProgram.Abandon(reason.ToString());
}
