using System;
using System.Collections.Concurrent;
using System.Reflection;
using System.Threading;

namespace go;

// A //go:linkname can name what its package keeps to itself, and give it another type of the same layout.
public static partial class Go
{
    private const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    private static ConcurrentDictionary<string, object> Unlinked => LazyInitializer.EnsureInitialized(ref field);

    public static nint LinkedFunction(Type package, string name) => package.GetMethod(name, AnyStatic)!.MethodHandle.GetFunctionPointer();

    public static GoBox<T> LinkedVariable<T>(Type package, string name) => As<GoBox<T>>(BoxIn(package, name));

    /// <summary>For a package that the program may lack, by the full name of its class.</summary>
    public static GoBox<T> LinkedVariable<T>(string package, string name) => Type.GetType(package) is { } found
        ? BoxIn(found, name) as GoBox<T> ?? throw GoProgram.Abandon($"//go:linkname names {name} of {found.Name}, which has no such variable of its type")
        : (GoBox<T>)Unlinked.GetOrAdd($"{package} {name}", new GoBox<T>());

    private static object? BoxIn(Type package, string name) =>
        package.GetField(name, AnyStatic)?.GetValue(null) ?? package.GetProperty(name, AnyStatic)?.GetValue(null);
}
