using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Reflection;

namespace go;

/// <summary>Gives a package's class its import path.</summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class GoPackageAttribute(string path) : Attribute
{
    public string Path { get; } = path;
}

/// <summary>Marks a method as a Go function, under the name that Go's stacks give it.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class GoFuncAttribute(string package, string name) : Attribute
{
    private static readonly ConcurrentDictionary<MethodBase, GoFuncAttribute?> Known = new();

    /// <summary>For a function within its package's class.</summary>
    public GoFuncAttribute(string name) : this("", name)
    {
    }

    public string Package { get; private set; } = package;

    public string Name { get; } = name;

    /// <summary>Whether it only forwards to another function, so that stacks leave it out.</summary>
    public bool Wraps { get; set; }

    /// <summary>A dot in the path's last element is escaped, so that the first dot after it ends the path.</summary>
    public string FullName
    {
        get
        {
            int last = Package.LastIndexOf('/') + 1;
            return $"{Package[..last]}{Package[last..].Replace(".", "%2e")}.{Name}";
        }
    }

    /// <summary>Null for a method that is no Go function.</summary>
    public static GoFuncAttribute? Of(MethodBase method) => Known.GetOrAdd(method, static method =>
    {
        GoFuncAttribute? function = method.GetCustomAttribute<GoFuncAttribute>();
        for (Type? holder = method.DeclaringType; function is { Package: "" } && holder is not null; holder = holder.DeclaringType)
        {
            function.Package = holder.GetCustomAttribute<GoPackageAttribute>()?.Path ?? "";
        }
        return function;
    });
}

/// <summary>One call on a stack. File is the base name of a Go file of the function's package.</summary>
public sealed record GoFrame(GoFuncAttribute Function, string File, int Line, MethodBase? Method)
{
    /// <summary>The file and line of its C#, if it has any.</summary>
    public string? InCSharp { get; init; }

    /// <summary>Where Go code is told that the frame is, which a //line directive can change.</summary>
    public (string File, int Line) Reported =>
        Method?.GetCustomAttributes<GoLineDirectiveAttribute>().Where(directive => directive.From <= Line).MaxBy(directive => directive.From) is { } found
            ? (found.File, found.Line + Line - found.From)
            : (File, Line);
}

/// <summary>From this line of its Go file on, a //line directive puts the function at another place.</summary>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public sealed class GoLineDirectiveAttribute(int from, string file, int line) : Attribute
{
    public int From { get; } = from;

    public string File { get; } = file;

    public int Line { get; } = line;
}
