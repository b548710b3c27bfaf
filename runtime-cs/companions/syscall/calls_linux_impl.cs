using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

public static unsafe partial class syscall_package
{
    private static ulong FutexCall => RuntimeInformation.ProcessArchitecture == Architecture.X64 ? 202UL : 98UL;

    public static partial long Getpagesize() => Environment.SystemPageSize;

    public static partial (ulong, ulong) kernel(ulong trap, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5, ulong a6)
    {
        // A futex is known by its address, so it cannot be a copy.
        if (trap != FutexCall && (NeedsCopy(a1) || NeedsCopy(a2) || NeedsCopy(a3) || NeedsCopy(a4) || NeedsCopy(a5) || NeedsCopy(a6)))
        {
            using var copies = new GoKernelCopies();
            return Outcome(SystemCall(trap, copies.Word(a1), copies.Word(a2), copies.Word(a3), copies.Word(a4), copies.Word(a5), copies.Word(a6)));
        }
        fixed (byte* p1 = &Target(a1), p2 = &Target(a2), p3 = &Target(a3), p4 = &Target(a4), p5 = &Target(a5), p6 = &Target(a6))
        {
            return Outcome(SystemCall(trap, Word(p1, a1), Word(p2, a2), Word(p3, a3), Word(p4, a4), Word(p5, a5), Word(p6, a6)));
        }
    }

    public static partial bool divert(ulong fd, ulong data, ulong length) =>
        GoProgram.OutputSink is { } sink && GoAddress.TryFind(data, out GoPtr start) && sink((int)fd, MemoryMarshal.CreateReadOnlySpan(ref start.As<byte>(), (int)length));

    public static partial (ulong, ulong) pin(GoPtr pointer)
    {
        nint handle = PinnedGCHandle<object?>.ToIntPtr(new PinnedGCHandle<object?>(pointer.Owner));
        return (pointer.IsNil ? 0 : (ulong)Unsafe.AsPointer(ref pointer.As<byte>()), (ulong)handle);
    }

    public static partial void unpin(ulong handle) => PinnedGCHandle<object?>.FromIntPtr((nint)handle).Dispose();

    public static partial ulong reservePages(ulong length) => GoMappings.Reserve(length);

    public static partial ulong roomAt(ulong address) => GoMappings.RoomAt(address);

    public static partial void releasePages(ulong address, ulong length) => GoMappings.Release(address, length);

    public static partial GoString textAt(GoPtr<byte> start)
    {
        fixed (byte* first = &start.V)
        {
            return GoString.Copy(MemoryMarshal.CreateReadOnlySpanFromNullTerminated(first));
        }
    }

    private static bool NeedsCopy(ulong argument) => GoKernelCopies.AreNeededFor(argument);

    private static (ulong, ulong) Outcome(long result) => ((ulong)result, result == -1 ? (ulong)Marshal.GetLastPInvokeError() : 0);

    private static ref byte Target(ulong argument) => ref GoAddress.TryFind(argument, out GoPtr pointer) ? ref pointer.As<byte>() : ref Unsafe.NullRef<byte>();

    private static ulong Word(byte* pinned, ulong argument) => pinned is null ? argument : (ulong)pinned;

    [DllImport("libc", EntryPoint = "syscall", SetLastError = true)]
    private static extern long SystemCall(ulong trap, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5, ulong a6);
}
