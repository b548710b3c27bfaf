using System;

namespace go;

public static partial class internal_bytealg_package
{
    public static partial long Compare(GoSlice<byte> a, GoSlice<byte> b) => Math.Sign(a.Span.SequenceCompareTo(b.Span));

    public static partial long CompareString(GoString a, GoString b) => Math.Sign(a.CompareTo(b));

    public static partial long Count(GoSlice<byte> b, byte c) => b.Span.Count(c);

    public static partial long CountString(GoString s, byte c) => s.Span.Count(c);

    public static partial long Index(GoSlice<byte> a, GoSlice<byte> b) => a.Span.IndexOf(b.Span);

    public static partial long IndexString(GoString a, GoString b) => a.Span.IndexOf(b.Span);

    public static partial long IndexByte(GoSlice<byte> b, byte c) => b.Span.IndexOf(c);

    public static partial long IndexByteString(GoString s, byte c) => s.Span.IndexOf(c);

    public static partial GoSlice<byte> MakeNoZero(long n) =>
        Go.Make<byte>(n, n is < 0 or > GoMemory.MaxBytes / 2 ? n : GoMemory.RoundUp(n, holdsPointers: false));
}
