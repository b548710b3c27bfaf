using System;

namespace go;

#pragma warning disable CS8981, IDE1006 // it has Go's name

/// <summary>Go's error.</summary>
public readonly struct error(GoAny value) : IGoInterface
{
    public readonly GoAny Any = value;

    public bool IsNil => Any.IsNil;

    public unsafe GoString Error() => ((delegate*<object?, GoString>)Any.Type!.CodeToCall(Selector.Error))(Any.Data);

    /// <summary>For .NET callers.</summary>
    public void ThrowIfError()
    {
        if (!IsNil)
        {
            throw new GoErrorException(this);
        }
    }

    public static implicit operator error(GoNil _) => default;

    public static implicit operator GoAny(error value) => value.Any;

    public static bool operator ==(error a, GoNil _) => a.Any.Type is null;

    public static bool operator !=(error a, GoNil _) => a.Any.Type is not null;

    public static bool operator ==(error a, error b) => a.Any == b.Any;

    public static bool operator !=(error a, error b) => a.Any != b.Any;

    public override bool Equals(object? obj) => obj is error other && this == other;

    public override int GetHashCode() => Any.GetHashCode();

    public override string ToString() => IsNil ? "<nil>" : Error();

    private static class Selector
    {
        public static readonly int Error = GoSelector.Of(GoSelector.ErrorKey);
    }
}

/// <summary>A Go error, thrown.</summary>
public sealed class GoErrorException(error error) : Exception(error.Error())
{
    public error Error { get; } = error;
}
