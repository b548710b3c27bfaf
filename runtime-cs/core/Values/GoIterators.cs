using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace go;

/// <summary>Lets .NET enumerate Go's iter.Seq and iter.Seq2. The iterator runs on a goroutine, and only while it is asked for a value.</summary>
public static class GoIterators
{
    public static IEnumerable<T> AsEnumerable<T>(this Action<Func<T, bool>> iterator)
    {
        (GoChan<T> values, GoChan<bool> more) = (new(0), new(0));
        ExceptionDispatchInfo? failure = null;
        Goroutine.Start(() =>
        {
            try
            {
                iterator(value =>
                {
                    values.Send(value);
                    return more.Receive();
                });
            }
            catch (Exception caught)
            {
                failure = ExceptionDispatchInfo.Capture(caught);
            }
            values.Close();
        });
        try
        {
            foreach (T value in values)
            {
                yield return value;
                more.Send(true);
            }
        }
        finally
        {
            more.Close();
            foreach (T _ in values)
            {
                // Waits for the iterator's deferred calls.
            }
            failure?.Throw();
        }
    }

    public static IEnumerable<(TKey Key, TValue Value)> AsEnumerable<TKey, TValue>(this Action<Func<TKey, TValue, bool>> iterator) =>
        AsEnumerable<(TKey, TValue)>(yield => iterator((key, value) => yield((key, value))));
}
