using System;
using System.Reflection;

namespace go;

// A //go:linkname can name what its package keeps to itself, and give it another type of the same layout.
public static partial class Go
{
    private const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    public static nint LinkedFunction(Type package, string name) => package.GetMethod(name, AnyStatic)!.MethodHandle.GetFunctionPointer();

    public static GoBox<T> LinkedVariable<T>(Type package, string name) =>
        As<GoBox<T>>(package.GetField(name, AnyStatic)?.GetValue(null) ?? package.GetProperty(name, AnyStatic)!.GetValue(null));
}
