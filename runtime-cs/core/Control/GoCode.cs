using System;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>What a function value's code pointer points at: one object for all closures of a function.</summary>
public sealed class GoCode(string name)
{
    private static readonly ConcurrentDictionary<object, GoCode> Known = new();
    private static readonly ConditionalWeakTable<Delegate, GoCode> Made = [];

    /// <summary>As Go's stacks would give it.</summary>
    public string Name { get; } = name;

    public static GoCode Of(Delegate function)
    {
        if (Made.TryGetValue(function, out GoCode? made))
        {
            return made;
        }
        GoFuncAttribute? described = GoFuncAttribute.Of(function.Method);
        return described is { Wraps: true }
            ? Named(described.FullName)
            : Known.GetOrAdd(function.Method, _ => new GoCode(described?.FullName ?? function.Method.Name));
    }

    /// <summary>Names a function that was made at run time.</summary>
    public static void Assign(Delegate function, string name) => Made.AddOrUpdate(function, Named(name));

    // Each assembly has its own copy of a wrapper, where Go's linker keeps one.
    private static GoCode Named(string name) => Known.GetOrAdd(name, _ => new GoCode(name));
}
