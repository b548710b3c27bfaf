using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>Numbers each method name and signature, so that a call through an interface is an array lookup.</summary>
public static class GoSelector
{
    public const string ErrorKey = "Error func() string";
    public const string StringKey = "String func() string";

    private static readonly Dictionary<string, int> Numbers = [];

    /// <summary>A key is the name, with its package's path if unexported, a space, and the signature in full.</summary>
    public static int Of(string key)
    {
        lock (Numbers)
        {
            return Numbers.TryAdd(key, Numbers.Count) ? Numbers.Count - 1 : Numbers[key];
        }
    }
}

/// <summary>
/// A method, with its code for a T and for a *T in an interface: static functions
/// that take the interface's Data and then the arguments. Zero where the method set lacks it.
/// </summary>
public sealed class GoMethod(string key, nint onValue = 0, nint onPointer = 0)
{
    public readonly string Key = key;
    public readonly int Selector = GoSelector.Of(key);
    public readonly nint OnValue = onValue;
    public readonly nint OnPointer = onPointer;

    public string Name => FullName[(FullName.LastIndexOf('.') + 1)..];

    /// <summary>Empty if the name is exported.</summary>
    public string PackagePath => FullName[..Math.Max(0, FullName.LastIndexOf('.'))];

    public string QualifiedName => FullName[(FullName.LastIndexOf('/') + 1)..];

    private string FullName => Key[..Key.IndexOf(' ')];
}

// Method sets, and calls through interfaces.
public sealed partial class GoType
{
    private Func<GoMethod[]>? makeMethods;
    private Func<GoType[]>? makeSignatures;
    private GoMethod[]? methods;
    private GoType[]? signatures;
    private nint[] codeBySelector = [];
    private sbyte[] implementsById = [];

    /// <summary>The method set in reflect's order: exported names first, each group sorted.</summary>
    public GoMethod[] Methods => methods ??= FindMethods();

    private bool BorrowsMethods => Kind == GoKind.Pointer && Name == "";

    private GoMethod[] DeclaredMethods => field ??= makeMethods?.Invoke() ?? [];

    /// <summary>Gives the methods of both T and *T. Signatures has the types of the exported ones, with no receiver.</summary>
    public GoType WithMethods(Func<GoMethod[]> declared, Func<GoType[]> exportedSignatures)
    {
        makeSignatures = exportedSignatures;
        makeMethods = declared;
        return this;
    }

    /// <summary>The type, with no receiver, of an exported method or of any method of an interface.</summary>
    public GoType MethodType(int index)
    {
        if (Kind == GoKind.Interface)
        {
            return Underlying.Signatures()[index];
        }
        GoType declarer = BorrowsMethods ? Elem : this;
        return declarer.Signatures()[System.Array.IndexOf(declarer.DeclaredMethods, Methods[index])];
    }

    public nint CodeOf(GoMethod method) => BorrowsMethods ? method.OnPointer : method.OnValue;

    /// <summary>The code of a method, or zero if the type lacks it.</summary>
    public nint Code(int selector)
    {
        nint[] known = codeBySelector;
        return (uint)selector < (uint)known.Length && known[selector] != 0 ? known[selector] : FindCode(selector);
    }

    /// <summary>The same for a call. Only C# can have put a value in an interface that it does not implement.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public nint CodeToCall(int selector)
    {
        nint[] known = codeBySelector;
        return (uint)selector < (uint)known.Length && known[selector] != 0 ? known[selector] : FindCodeToCall(selector);
    }

    public bool Implements(GoType wanted)
    {
        sbyte[] known = implementsById;
        if (wanted.Id >= known.Length || known[wanted.Id] == 0)
        {
            known = Holding(known, wanted.Id);
            known[wanted.Id] = (sbyte)(MissingMethod(wanted) is null ? 1 : -1);
            implementsById = known;
        }
        return known[wanted.Id] > 0;
    }

    public GoMethod? MissingMethod(GoType wanted) => System.Array.Find(wanted.Methods, method => FindMethod(method.Selector) is null);

    // These caches are filled without a lock: an entry lost in a race is only worked out again.
    private static T[] Holding<T>(T[] cache, int index)
    {
        if (index >= cache.Length)
        {
            System.Array.Resize(ref cache, index + 16);
        }
        return cache;
    }

    private GoType[] Signatures() => signatures ??= makeSignatures!();

    private GoMethod? FindMethod(int selector) => System.Array.Find(Methods, method => method.Selector == selector);

    private GoMethod[] FindMethods()
    {
        if (Kind == GoKind.Interface)
        {
            return Underlying.Methods;
        }
        return BorrowsMethods ? Elem.DeclaredMethods : System.Array.FindAll(DeclaredMethods, method => method.OnValue != 0);
    }

    private nint FindCodeToCall(int selector) =>
        FindCode(selector) is var code and not 0 ? code : throw GoErrors.Plain($"{this} lacks a method of the interface that holds it");

    private nint FindCode(int selector)
    {
        if (FindMethod(selector) is not { } method)
        {
            return 0;
        }
        nint[] known = Holding(codeBySelector, selector);
        known[selector] = CodeOf(method);
        codeBySelector = known;
        return known[selector];
    }
}
