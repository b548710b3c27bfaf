using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;

namespace go;

/// <summary>The bytes of C#'s string literals, which are encoded once. The CLR never moves a literal, so its address finds it.</summary>
internal static class GoLiterals
{
    private const int RecentCount = 1 << 14;

    private static readonly Literal?[] Recent = new Literal?[RecentCount];
    private static readonly Dictionary<object, Literal> All = new(ReferenceEqualityComparer.Instance);

    /// <summary>Any other string is encoded anew.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static byte[] Encode(string text)
    {
        int index = (int)(Unsafe.As<string, nint>(ref text) >> 4) & (RecentCount - 1);
        return Recent[index] is { } literal && ReferenceEquals(literal.Text, text) ? literal.Bytes : Find(text, index);
    }

    private static byte[] Find(string text, int index)
    {
        const int NeverCollected = int.MaxValue;
        if (GC.GetGeneration(text) != NeverCollected)
        {
            return Encoding.UTF8.GetBytes(text);
        }
        lock (All)
        {
            if (!All.TryGetValue(text, out Literal? literal))
            {
                All[text] = literal = new Literal(text, Encoding.UTF8.GetBytes(text));
            }
            return (Recent[index] = literal).Bytes;
        }
    }

    private sealed class Literal(string text, byte[] bytes)
    {
        public readonly string Text = text;
        public readonly byte[] Bytes = bytes;
    }
}
