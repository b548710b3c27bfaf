using System;
using System.Reflection;

namespace go;

/// <summary>Converted code as a library of a .NET program, which nothing in it may end.</summary>
public static class GoHost
{
    [ThreadStatic]
    private static bool initializingAtStart;

    /// <summary>
    /// Raised on a goroutine that a panic or an exception has ended, where Go would end the process.
    /// With no handler, the exception is written to standard error.
    /// </summary>
    public static event Action<Exception>? GoroutineFailed;

    /// <summary>False in a converted test program, which owns its process as a Go program does.</summary>
    public static bool IsPresent { get; } = Assembly.GetEntryAssembly()?.GetType("go.GoEntryPoint") is null;

    /// <summary>The body of each package's static constructor. A converted program has its own order of packages.</summary>
    public static void Initialize(Action initPackage)
    {
        if (IsPresent && !initializingAtStart)
        {
            GoType.CheckLayoutAssumptions();
            GoCaller.Initialize(initPackage);
        }
    }

    /// <summary>
    /// Calls a package's InitPackage outside its static constructor, so that it can wait for goroutines.
    /// No other thread may use the package until this returns.
    /// </summary>
    public static void InitializeAtStart(Action initPackage)
    {
        GoType.CheckLayoutAssumptions();
        initializingAtStart = true;
        try
        {
            initPackage();
        }
        finally
        {
            initializingAtStart = false;
        }
    }

    /// <summary>Raises GoroutineFailed.</summary>
    public static void Report(Exception failure)
    {
        if (GoroutineFailed is { } handler)
        {
            handler(failure);
        }
        else
        {
            Console.Error.WriteLine($"A goroutine failed: {failure}");
        }
    }
}

/// <summary>What would end a Go program and cannot be recovered, such as concurrent map writes.</summary>
public class GoFatalException(string message) : Exception(message);

/// <summary>Go code called os.Exit, perhaps through log.Fatal.</summary>
public sealed class GoExitException(int status) : GoFatalException($"exit status {status}")
{
    public int Status { get; } = status;
}

/// <summary>Go code reached something that heddle cannot do.</summary>
public sealed class GoUnsupportedException(string reason) : NotSupportedException("heddle does not support " + reason);
