using System;

namespace go;

// The call of a go or defer statement, whose arguments are evaluated at once.
public static partial class Go
{
    public static Action Bind<T1>(Action<T1> call, T1 a) => () => call(a);

    public static Action Bind<T1, T2>(Action<T1, T2> call, T1 a, T2 b) => () => call(a, b);

    public static Action Bind<T1, T2, T3>(Action<T1, T2, T3> call, T1 a, T2 b, T3 c) => () => call(a, b, c);

    public static Action Bind<T1, T2, T3, T4>(Action<T1, T2, T3, T4> call, T1 a, T2 b, T3 c, T4 d) => () => call(a, b, c, d);

    public static Action Bind<TResult>(Func<TResult> call) => () => call();

    public static Action Bind<T1, TResult>(Func<T1, TResult> call, T1 a) => () => call(a);

    public static Action Bind<T1, T2, TResult>(Func<T1, T2, TResult> call, T1 a, T2 b) => () => call(a, b);

    public static Action Bind<T1, T2, T3, TResult>(Func<T1, T2, T3, TResult> call, T1 a, T2 b, T3 c) => () => call(a, b, c);

    public static Action Bind<T1, T2, T3, T4, TResult>(Func<T1, T2, T3, T4, TResult> call, T1 a, T2 b, T3 c, T4 d) => () => call(a, b, c, d);
}
