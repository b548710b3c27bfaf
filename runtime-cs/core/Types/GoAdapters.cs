using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace go;

public static partial class Go
{
    /// <summary>Puts an object in a Go interface. Its class needs a public method like each of the interface's.</summary>
    public static T Implement<T>(object implementation)
        where T : struct, IGoInterface =>
        Unsafe.BitCast<GoAny, T>(new(GoAdapters.Of(implementation.GetType(), typeof(T), typeof(T) == typeof(error) ? GoType.Error : GoDeclared<T>.Type), implementation));
}

/// <summary>Gives a C# class a Go type, whose values are pointers to its objects, with the methods of one interface.</summary>
internal static class GoAdapters
{
    private static readonly Dictionary<(Type, Type), GoType> Known = [];
    private static readonly ModuleBuilder Thunks = AssemblyBuilder.DefineDynamicAssembly(new("Heddle.Adapters"), AssemblyBuilderAccess.Run).DefineDynamicModule("thunks");

    public static GoType Of(Type implementation, Type face, GoType described)
    {
        lock (Known)
        {
            if (!Known.TryGetValue((implementation, face), out GoType? type))
            {
                MethodInfo[] targets = [.. described.Methods.Select(method => Find(implementation, face, method.Name))];
                GoMethod[] methods = [.. described.Methods.Zip(CodeOf(targets), (method, code) => new GoMethod(method.Key, code))];
                Known[(implementation, face)] = type = GoType
                    .Named($"clr {Known.Count}", "clr", $"clr.{implementation.Name}", GoKind.UnsafePointer, null, () => GoType.UnsafePointer)
                    .WithMethods(() => methods, () => [.. methods.Select((_, i) => described.MethodType(i))]);
            }
            return type;
        }
    }

    private static MethodInfo Find(Type implementation, Type face, string name)
    {
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        MethodInfo wanted = face.GetMethod(name + "_", Own) ?? face.GetMethod(name, Own)
            ?? throw new ArgumentException($"only its own package can implement {face}, which has the method {name}");
        return implementation.GetMethods(BindingFlags.Public | BindingFlags.Instance).FirstOrDefault(method => implementation.IsClass && !method.IsGenericMethod
                && method.Name == name && method.ReturnType == wanted.ReturnType && ParametersOf(method).SequenceEqual(ParametersOf(wanted)))
            ?? throw new ArgumentException($"{implementation} is no class with the method {wanted}");
    }

    private static Type[] ParametersOf(MethodInfo method) => [.. method.GetParameters().Select(parameter => parameter.ParameterType)];

    // Go calls static code. A call by address also reaches a class that is not public.
    private static IEnumerable<nint> CodeOf(MethodInfo[] targets)
    {
        TypeBuilder holder = Thunks.DefineType($"Adapter{Known.Count}");
        foreach (MethodInfo target in targets)
        {
            Type[] parameters = ParametersOf(target);
            ILGenerator il = holder.DefineMethod(target.Name, MethodAttributes.Public | MethodAttributes.Static, target.ReturnType, [typeof(object), .. parameters]).GetILGenerator();
            for (short i = 0; i <= parameters.Length; i++)
            {
                il.Emit(OpCodes.Ldarg, i);
            }
            il.Emit(OpCodes.Ldc_I8, target.MethodHandle.GetFunctionPointer());
            il.Emit(OpCodes.Conv_I);
            il.EmitCalli(OpCodes.Calli, CallingConventions.HasThis, target.ReturnType, parameters, null);
            il.Emit(OpCodes.Ret);
        }
        Type made = holder.CreateType();
        return targets.Select(target => made.GetMethod(target.Name)!.MethodHandle.GetFunctionPointer());
    }
}
