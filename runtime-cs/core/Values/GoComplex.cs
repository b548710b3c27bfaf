using System;

namespace go;

public readonly struct GoComplex128(double real, double imaginary)
{
    public readonly double Real = real;
    public readonly double Imaginary = imaginary;

    public static GoComplex128 operator -(GoComplex128 a) => new(-a.Real, -a.Imaginary);

    public static GoComplex128 operator +(GoComplex128 a, GoComplex128 b) => new(a.Real + b.Real, a.Imaginary + b.Imaginary);

    public static GoComplex128 operator -(GoComplex128 a, GoComplex128 b) => new(a.Real - b.Real, a.Imaginary - b.Imaginary);

    public static GoComplex128 operator *(GoComplex128 a, GoComplex128 b) =>
        new((a.Real * b.Real) - (a.Imaginary * b.Imaginary), (a.Real * b.Imaginary) + (a.Imaginary * b.Real));

    public static GoComplex128 operator /(GoComplex128 a, GoComplex128 b)
    {
        GoComplex128 quotient = Smith(a, b);
        return double.IsNaN(quotient.Real) && double.IsNaN(quotient.Imaginary) ? AtInfinity(a, b, quotient) : quotient;
    }

    public static bool operator ==(GoComplex128 a, GoComplex128 b) => a.Real == b.Real && a.Imaginary == b.Imaginary;

    public static bool operator !=(GoComplex128 a, GoComplex128 b) => !(a == b);

    public override bool Equals(object? obj) => obj is GoComplex128 other && this == other;

    public override int GetHashCode() => HashCode.Combine(Real, Imaginary);

    private bool IsFinite => double.IsFinite(Real) && double.IsFinite(Imaginary);

    private bool IsInfinite => double.IsInfinity(Real) || double.IsInfinity(Imaginary);

    private GoComplex128 Direction =>
        new(Math.CopySign(double.IsInfinity(Real) ? 1 : 0, Real), Math.CopySign(double.IsInfinity(Imaginary) ? 1 : 0, Imaginary));

    private GoComplex128 Conjugate => new(Real, -Imaginary);

    private GoComplex128 Scaled(double factor) => new(factor * Real, factor * Imaginary);

    // Smith's division scales by the larger part of the divisor, to put off overflow.
    private static GoComplex128 Smith(GoComplex128 a, GoComplex128 b)
    {
        if (Math.Abs(b.Real) >= Math.Abs(b.Imaginary))
        {
            double ratio = b.Imaginary / b.Real;
            double scale = b.Real + (ratio * b.Imaginary);
            return new((a.Real + (a.Imaginary * ratio)) / scale, (a.Imaginary - (a.Real * ratio)) / scale);
        }
        else
        {
            double ratio = b.Real / b.Imaginary;
            double scale = b.Imaginary + (ratio * b.Real);
            return new(((a.Real * ratio) + a.Imaginary) / scale, ((a.Imaginary * ratio) - a.Real) / scale);
        }
    }

    // Go follows Annex G of C99 where zeros and infinities would give NaN.
    private static GoComplex128 AtInfinity(GoComplex128 a, GoComplex128 b, GoComplex128 otherwise)
    {
        if (b == default && !(double.IsNaN(a.Real) && double.IsNaN(a.Imaginary)))
        {
            return a.Scaled(Math.CopySign(double.PositiveInfinity, b.Real));
        }
        if (a.IsInfinite && b.IsFinite)
        {
            return (a.Direction * b.Conjugate).Scaled(double.PositiveInfinity);
        }
        return b.IsInfinite && a.IsFinite ? (a * b.Direction.Conjugate).Scaled(0) : otherwise;
    }
}

/// <summary>Products and quotients are worked out in double precision, as Go's are.</summary>
public readonly struct GoComplex64(float real, float imaginary)
{
    public readonly float Real = real;
    public readonly float Imaginary = imaginary;

    public static explicit operator GoComplex128(GoComplex64 a) => new(a.Real, a.Imaginary);

    public static explicit operator GoComplex64(GoComplex128 a) => new((float)a.Real, (float)a.Imaginary);

    public static GoComplex64 operator -(GoComplex64 a) => new(-a.Real, -a.Imaginary);

    public static GoComplex64 operator +(GoComplex64 a, GoComplex64 b) => new(a.Real + b.Real, a.Imaginary + b.Imaginary);

    public static GoComplex64 operator -(GoComplex64 a, GoComplex64 b) => new(a.Real - b.Real, a.Imaginary - b.Imaginary);

    public static GoComplex64 operator *(GoComplex64 a, GoComplex64 b) => (GoComplex64)((GoComplex128)a * (GoComplex128)b);

    public static GoComplex64 operator /(GoComplex64 a, GoComplex64 b) => (GoComplex64)((GoComplex128)a / (GoComplex128)b);

    public static bool operator ==(GoComplex64 a, GoComplex64 b) => a.Real == b.Real && a.Imaginary == b.Imaginary;

    public static bool operator !=(GoComplex64 a, GoComplex64 b) => !(a == b);

    public override bool Equals(object? obj) => obj is GoComplex64 other && this == other;

    public override int GetHashCode() => HashCode.Combine(Real, Imaginary);
}
