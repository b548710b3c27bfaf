using System;
using System.Collections.Concurrent;
using System.Reflection;
using System.Reflection.Emit;
using static go.internal_abi_package;
using ClrType = System.Type;

namespace go;

public static partial class reflect_package
{
    public static partial void callFunction(GoPtr t, GoPtr function, GoSlice<GoPtr> variables) =>
        Adapters.Caller(TypeIn(t), ofMethod: false)(function.Owner, 0, variables);

    public static partial void callMethodOf(GoPtr t, GoPtr declarer, long index, GoAny receiver, GoSlice<GoPtr> variables) =>
        Adapters.Caller(TypeIn(t), ofMethod: true)(receiver.Data, receiver.Type!.Code(TypeIn(declarer).Methods[index].Selector), variables);

    public static partial GoPtr newFunction(GoPtr t, GoString package, GoString name, Action<GoSlice<GoPtr>> body)
    {
        Delegate made = Adapters.Function(TypeIn(t), body);
        GoCode.Assign(made, new GoFuncAttribute(package.ToString(), name.ToString()).FullName);
        return new(made, 0);
    }

    public static partial GoPtr codeOf(GoPtr function) => function.Owner is Delegate held ? new(GoCode.Of(held), 0) : default;

    /// <summary>Code made at run time, once for each signature, between a typed call and a frame of variables.</summary>
    private static class Adapters
    {
        private static readonly ConcurrentDictionary<(GoType, bool), Action<object?, nint, GoSlice<GoPtr>>> Callers = new();
        private static readonly ConcurrentDictionary<GoType, DynamicMethod> Functions = new();

        public static Action<object?, nint, GoSlice<GoPtr>> Caller(GoType signature, bool ofMethod) =>
            Callers.GetOrAdd((signature, ofMethod), key => MakeCaller(key.Item1, key.Item2));

        public static Delegate Function(GoType signature, Action<GoSlice<GoPtr>> body) =>
            Functions.GetOrAdd(signature, MakeFunction).CreateDelegate(DelegateType(signature), body);

        public static T Load<T>(GoSlice<GoPtr> frame, int index) => frame[index].As<T>();

        public static void Store<T>(T value, GoSlice<GoPtr> frame, int index) => frame[index] = Go.New(value);

        public static GoSlice<GoPtr> NewFrame(int length) => Go.Make<GoPtr>(length);

        // (target, code, frame): the target is a delegate, or the receiver of the method at code.
        private static Action<object?, nint, GoSlice<GoPtr>> MakeCaller(GoType signature, bool ofMethod)
        {
            ClrType[] parameters = ClrTypes(signature.Parameters);
            ClrType[] results = ClrTypes(signature.Results);
            var caller = new DynamicMethod("call", null, [typeof(object), typeof(nint), typeof(GoSlice<GoPtr>)], typeof(Adapters), skipVisibility: true);
            ILGenerator il = caller.GetILGenerator();
            LocalBuilder frame = il.DeclareLocal(typeof(GoSlice<GoPtr>));
            il.Emit(OpCodes.Ldarg_2);
            il.Emit(OpCodes.Stloc, frame);
            il.Emit(OpCodes.Ldarg_0);
            for (int i = 0; i < parameters.Length; i++)
            {
                EmitAccess(il, nameof(Load), parameters[i], frame, i);
            }
            if (ofMethod)
            {
                il.Emit(OpCodes.Ldarg_1);
                il.EmitCalli(OpCodes.Calli, CallingConventions.Standard, GoCarriers.Results(results), [typeof(object), .. parameters], null);
            }
            else
            {
                il.Emit(OpCodes.Callvirt, DelegateType(signature).GetMethod("Invoke")!);
            }
            if (results.Length > 0)
            {
                LocalBuilder returned = il.DeclareLocal(GoCarriers.Results(results));
                il.Emit(OpCodes.Stloc, returned);
                for (int i = 0; i < results.Length; i++)
                {
                    EmitResultAddress(il, returned, i, results.Length);
                    il.Emit(OpCodes.Ldobj, results[i]);
                    EmitAccess(il, nameof(Store), results[i], frame, parameters.Length + i);
                }
            }
            il.Emit(OpCodes.Ret);
            return caller.CreateDelegate<Action<object?, nint, GoSlice<GoPtr>>>();
        }

        // (body, arguments...)
        private static DynamicMethod MakeFunction(GoType signature)
        {
            ClrType[] parameters = ClrTypes(signature.Parameters);
            ClrType[] results = ClrTypes(signature.Results);
            var function = new DynamicMethod("made", GoCarriers.Results(results), [typeof(Action<GoSlice<GoPtr>>), .. parameters], typeof(Adapters), skipVisibility: true);
            ILGenerator il = function.GetILGenerator();
            LocalBuilder frame = il.DeclareLocal(typeof(GoSlice<GoPtr>));
            il.Emit(OpCodes.Ldc_I4, parameters.Length + results.Length);
            il.Emit(OpCodes.Call, typeof(Adapters).GetMethod(nameof(NewFrame))!);
            il.Emit(OpCodes.Stloc, frame);
            for (int i = 0; i < parameters.Length; i++)
            {
                il.Emit(OpCodes.Ldarg, (short)(i + 1));
                EmitAccess(il, nameof(Store), parameters[i], frame, i);
            }
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldloc, frame);
            il.Emit(OpCodes.Callvirt, typeof(Action<GoSlice<GoPtr>>).GetMethod("Invoke")!);
            if (results.Length > 0)
            {
                LocalBuilder returned = il.DeclareLocal(GoCarriers.Results(results));
                for (int i = 0; i < results.Length; i++)
                {
                    EmitResultAddress(il, returned, i, results.Length);
                    EmitAccess(il, nameof(Load), results[i], frame, parameters.Length + i);
                    il.Emit(OpCodes.Stobj, results[i]);
                }
                il.Emit(OpCodes.Ldloc, returned);
            }
            il.Emit(OpCodes.Ret);
            return function;
        }

        private static void EmitAccess(ILGenerator il, string accessor, ClrType type, LocalBuilder frame, int index)
        {
            il.Emit(OpCodes.Ldloc, frame);
            il.Emit(OpCodes.Ldc_I4, index);
            il.Emit(OpCodes.Call, typeof(Adapters).GetMethod(accessor)!.MakeGenericMethod(type));
        }

        // A tuple holds seven items, and another tuple with the rest.
        private static void EmitResultAddress(ILGenerator il, LocalBuilder returned, int index, int count)
        {
            il.Emit(OpCodes.Ldloca, returned);
            for (ClrType tuple = returned.LocalType; count > 1 && index >= 0; index -= 7)
            {
                FieldInfo item = tuple.GetField(index < 7 ? $"Item{index + 1}" : "Rest")!;
                il.Emit(OpCodes.Ldflda, item);
                tuple = item.FieldType;
            }
        }

        private static ClrType[] ClrTypes(GoType[] types) => System.Array.ConvertAll(types, type => type.Clr);

        private static ClrType DelegateType(GoType signature) => GoCarriers.Function(ClrTypes(signature.Parameters), ClrTypes(signature.Results));
    }
}
