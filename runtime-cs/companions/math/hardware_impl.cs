using System;

namespace go;

public static partial class math_package
{
    public static partial double archFloor(double x) => Math.Floor(x);

    public static partial double archCeil(double x) => Math.Ceiling(x);

    public static partial double archTrunc(double x) => Math.Truncate(x);

    public static partial double Sqrt(double x) => Math.Sqrt(x);

    public static partial uint Float32bits(float f) => BitConverter.SingleToUInt32Bits(f);

    public static partial float Float32frombits(uint b) => BitConverter.UInt32BitsToSingle(b);

    public static partial ulong Float64bits(double f) => BitConverter.DoubleToUInt64Bits(f);

    public static partial double Float64frombits(ulong b) => BitConverter.UInt64BitsToDouble(b);
}
