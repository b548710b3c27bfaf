using System;
using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace go;

public static partial class weak_package
{
    // Weak pointers to one variable are equal, so each variable has one handle.
    private static readonly ConditionalWeakTable<object, ConcurrentDictionary<nint, WeakHandle>> Handles = new();

    public static partial GoPtr handleOf(GoAny target)
    {
        GoPtr pointer = target.Value<GoPtr>();
        return new(Handles.GetOrCreateValue(pointer.Owner!).GetOrAdd(pointer.Offset, offset => new WeakHandle(new(pointer.Owner!), offset)), 0);
    }

    public static partial GoPtr runtime_makeStrongFromWeak(GoPtr handle) =>
        handle.Owner is WeakHandle weak && weak.Owner.TryGetTarget(out object? owner) ? new GoPtr(owner, weak.Offset) : default;

    private sealed record WeakHandle(WeakReference<object> Owner, nint Offset);
}
