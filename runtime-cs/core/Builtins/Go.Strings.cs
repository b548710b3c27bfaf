using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace go;

public static partial class Go
{
    private const int RecentLiteralCount = 1 << 14;
    private const int SwitchedLength = 64;

    private static readonly Literal?[] RecentLiterals = new Literal?[RecentLiteralCount];
    private static readonly Dictionary<long, Literal> Literals = [];

    [ThreadStatic]
    private static char[]? switched;

    /// <summary>A string constant. The bytes must never move, since their address names the one copy made.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static unsafe GoString Str(ReadOnlySpan<byte> constant)
    {
        long address = (long)Unsafe.AsPointer(ref MemoryMarshal.GetReference(constant));
        Literal? literal = RecentLiterals[address & (RecentLiteralCount - 1)];
        if (literal is null || literal.Address != address || literal.Bytes.Length < constant.Length)
        {
            literal = FindLiteral(constant, address);
        }
        return new GoString(literal.Bytes, RawObject.ArrayStart, constant.Length);
    }

    public static GoString Str(string text) => text;

    /// <summary>The string's own bytes, to be read only.</summary>
    public static GoSlice<byte> View(GoString text) => new(text.Owner, text.Offset, text.Length, text.Length);

    /// <summary>The slice's own bytes, as a string that must not outlast them.</summary>
    public static GoString View(GoSlice<byte> bytes) => new(bytes.Untyped.Owner, bytes.Untyped.Offset, (int)bytes.Len);

    /// <summary>The first 64 bytes as characters, for a switch on shorter ASCII constants. They last until this thread's next call.</summary>
    public static ReadOnlySpan<char> Chars(GoString text)
    {
        ReadOnlySpan<byte> bytes = text.Span;
        Span<char> chars = (switched ??= new char[SwitchedLength]).AsSpan(0, Math.Min(bytes.Length, SwitchedLength));
        for (int i = 0; i < chars.Length; i++)
        {
            chars[i] = (char)bytes[i];
        }
        return chars;
    }

    public static GoSlice<byte> Bytes(GoString text)
    {
        GoSlice<byte> bytes = GoMemory.MakeSlice<byte>(text.Length, text.Length > GoMemory.MaxBytes / 2 ? text.Length : GoMemory.RoundUp(text.Length, false));
        text.Span.CopyTo(bytes.Span);
        return bytes;
    }

    /// <summary>Go gives the conversion of a constant no spare capacity.</summary>
    public static GoSlice<byte> Bytes(ReadOnlySpan<byte> constant) => GoSlice.Of(TestAllocations.Noted(constant.ToArray()));

    public static GoSlice<int> Runes(GoString text)
    {
        int count = 0;
        foreach (var _ in text.Runes)
        {
            count++;
        }
        GoSlice<int> runes = GoMemory.MakeSlice<int>(count, GoMemory.RoundUp(count * 4L, false) / 4);
        count = 0;
        foreach ((_, int rune) in text.Runes)
        {
            runes[count++] = rune;
        }
        return runes;
    }

    public static GoString FromBytes(GoSlice<byte> bytes) => GoString.Copy(bytes.Span);

    public static GoString FromRune(long code)
    {
        Span<byte> bytes = stackalloc byte[4];
        return GoString.Copy(bytes[..ValidRune(code).EncodeToUtf8(bytes)]);
    }

    public static GoString FromRunes(GoSlice<int> runes)
    {
        long size = 0;
        foreach (int code in runes.Span)
        {
            size += ValidRune(code).Utf8SequenceLength;
        }
        byte[] bytes = new byte[GoMemory.CheckedBytes(size)];
        int used = 0;
        foreach (int code in runes.Span)
        {
            used += ValidRune(code).EncodeToUtf8(bytes.AsSpan(used));
        }
        return new GoString(bytes);
    }

    public static GoString UnsafeString(GoPtr data, long length)
    {
        if (length is < 0 or > 1L << 48)
        {
            throw GoErrors.Runtime("unsafe.String: len out of range");
        }
        return data.IsNil && length > 0
            ? throw GoErrors.Runtime("unsafe.String: ptr is nil and len is not zero")
            : new GoString(data.Owner, data.NarrowOffset, GoMemory.CheckedBytes(length));
    }

    internal static Rune ValidRune(long code) => code == (int)code && Rune.TryCreate((int)code, out Rune rune) ? rune : Rune.ReplacementChar;

    private static Literal FindLiteral(ReadOnlySpan<byte> constant, long address)
    {
        lock (Literals)
        {
            if (!Literals.TryGetValue(address, out Literal? literal) || literal.Bytes.Length < constant.Length)
            {
                Literals[address] = literal = new Literal(address, constant.ToArray());
            }
            return RecentLiterals[address & (RecentLiteralCount - 1)] = literal;
        }
    }

    private sealed class Literal(long address, byte[] bytes)
    {
        public readonly long Address = address;
        public readonly byte[] Bytes = bytes;
    }
}

/// <summary>A range loop over a string.</summary>
public struct GoStringRange(GoString text)
{
    private int position;

    public (long, int) Current { get; private set; }

    public readonly GoStringRange GetEnumerator() => this;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool MoveNext()
    {
        int start = position;
        if (start >= text.Length)
        {
            return false;
        }
        (int rune, int size) = text[start] < 0x80 ? (text[start], 1) : Decode(text.Span[start..]);
        (Current, position) = ((start, rune), start + size);
        return true;
    }

    // Go steps over one bad byte at a time, where .NET would take the whole bad sequence.
    private static (int, int) Decode(ReadOnlySpan<byte> bytes) =>
        Rune.DecodeFromUtf8(bytes, out Rune rune, out int size) == OperationStatus.Done ? (rune.Value, size) : (0xfffd, 1);
}
