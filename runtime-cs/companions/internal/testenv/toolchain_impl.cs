namespace go;

public static partial class internal_testenv_package
{
    public static partial void markUnsupported(GoString reason) => TestGaps.MarkUnsupported(reason.ToString());
}
