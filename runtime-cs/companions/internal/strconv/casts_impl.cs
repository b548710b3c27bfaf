using System;

namespace go;

public static partial class internal_strconv_package
{
    public static partial uint float32bits(float f) => BitConverter.SingleToUInt32Bits(f);

    public static partial float float32frombits(uint b) => BitConverter.UInt32BitsToSingle(b);

    public static partial ulong float64bits(double f) => BitConverter.DoubleToUInt64Bits(f);

    public static partial double float64frombits(ulong b) => BitConverter.UInt64BitsToDouble(b);
}
