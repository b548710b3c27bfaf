using System;
using System.Runtime.CompilerServices;

namespace go;

/// <summary>Allocates the arrays behind slices, and grows them as Go's append does.</summary>
public static class GoMemory
{
    /// <summary>Offsets in slices and strings are 32 bits wide.</summary>
    public const long MaxBytes = int.MaxValue - 64;

    // What Go itself refuses to allocate, with a panic that can be recovered.
    private const long GoMaxBytes = 1L << 48;

    // The CLR has no arrays of larger elements.
    private const int MaxElementBytes = 65535;

    // Programs see the allocator's size classes through cap.
    private static ReadOnlySpan<ushort> SizeClasses =>
    [
        0, 8, 16, 24, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240, 256, 288, 320, 352, 384, 416, 448,
        480, 512, 576, 640, 704, 768, 896, 1024, 1152, 1280, 1408, 1536, 1792, 2048, 2304, 2688, 3072, 3200, 3456, 4096,
        4864, 5376, 6144, 6528, 6784, 6912, 8192, 9472, 9728, 10240, 10880, 12288, 13568, 14336, 16384, 18432, 19072,
        20480, 21760, 24576, 27264, 28672, 32768,
    ];

    public static int CheckedBytes(long bytes) =>
        bytes <= MaxBytes ? (int)bytes : Go.Unsupported<int>($"one allocation of {bytes} bytes; the limit is 2 GiB");

    public static GoSlice<T> MakeSlice<T>(long length, long capacity)
    {
        int size = Unsafe.SizeOf<T>();
        if ((ulong)length > (ulong)capacity || (ulong)capacity > (ulong)(MaxBytes / size))
        {
            CheckSlice(length, capacity, size);
        }
        return size <= MaxElementBytes
            ? new GoSlice<T>(NewArray<T>((int)capacity), RawObject.ArrayStart, (int)length, (int)capacity)
            : new GoSlice<T>(NewHugeArray(typeof(T), capacity), 0, (int)length, (int)capacity);
    }

    /// <summary>The capacity that Go gives a slice that has to hold more.</summary>
    public static long GrownCapacity(long capacity, long needed, long goSize, bool holdsPointers)
    {
        if (goSize == 0)
        {
            return Math.Max(needed, Math.Min(capacity * 2, MaxBytes));
        }
        long grown = needed > capacity * 2 ? needed : capacity < 256 ? capacity * 2 : capacity;
        while (grown < needed)
        {
            grown += (grown + 768) / 4;
        }
        return RoundUp(grown * goSize, holdsPointers) / goSize;
    }

    /// <summary>The size of the block that Go's allocator hands out for a request.</summary>
    public static long RoundUp(long bytes, bool holdsPointers)
    {
        const int Header = 8;
        const int Page = 8192;
        if (bytes > SizeClasses[^1] - Header)
        {
            return (bytes + Page - 1) / Page * Page;
        }
        int header = holdsPointers && bytes > 512 ? Header : 0;
        int index = 0;
        while (SizeClasses[index] < bytes + header)
        {
            index++;
        }
        return SizeClasses[index] - header;
    }

    // Apart from its caller, so that T[] is never loaded for a huge T.
    private static object NewArray<T>(int capacity)
    {
        var array = new T[capacity];
        if (TestAllocations.Measuring != 0)
        {
            TestAllocations.Note(array, (long)capacity * Unsafe.SizeOf<T>());
        }
        return array;
    }

    private static object NewHugeArray(Type element, long capacity) =>
        Activator.CreateInstance(typeof(GoBox<>).MakeGenericType(GoCarriers.Array(element, capacity)))!;

    internal static void CheckSlice(long length, long capacity, int size)
    {
        if (length < 0 || length > GoMaxBytes / size)
        {
            throw GoErrors.Runtime("makeslice: len out of range");
        }
        if (capacity < length || capacity > GoMaxBytes / size)
        {
            throw GoErrors.Runtime("makeslice: cap out of range");
        }
        CheckedBytes(capacity * size);
    }
}
