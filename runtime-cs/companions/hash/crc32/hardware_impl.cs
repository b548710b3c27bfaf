using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace go;

public static partial class hash_crc32_package
{
    public static partial uint archUpdateCastagnoli(uint crc, GoSlice<byte> p)
    {
        uint state = ~crc;
        Span<byte> rest = p.Span;
        for (; rest.Length >= 8; rest = rest[8..])
        {
            state = BitOperations.Crc32C(state, BinaryPrimitives.ReadUInt64LittleEndian(rest));
        }
        foreach (byte next in rest)
        {
            state = BitOperations.Crc32C(state, next);
        }
        return ~state;
    }

    public static partial bool archAvailableIEEE() => Pclmulqdq.IsSupported;

    public static partial void foldIEEE(uint state, GoSlice<byte> blocks, GoSlice<byte> folded)
    {
        // x^160 and x^96 modulo the polynomial, bit-reversed: they carry each half of a block onto the next block.
        Vector128<ulong> powers = Vector128.Create(0x1_7519_97d0UL, 0xccaa_009eUL);
        ReadOnlySpan<byte> bytes = blocks.Span;
        Vector128<ulong> sum = Vector128.Create(bytes).AsUInt64() ^ Vector128.CreateScalar((ulong)state);
        for (int at = 16; at < bytes.Length; at += 16)
        {
            sum = Pclmulqdq.CarrylessMultiply(sum, powers, 0x00) ^ Pclmulqdq.CarrylessMultiply(sum, powers, 0x11) ^ Vector128.Create(bytes[at..]).AsUInt64();
        }
        sum.AsByte().CopyTo(folded.Span);
    }
}
