using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace go;

/// <summary>
/// Lends a function call or a loop's iteration what Go would keep on the stack, where a Go pointer cannot point
/// in the CLR. Each thread has its own spares. They are cleared when they come back, so they keep nothing alive.
/// </summary>
public ref struct GoLocals
{
    private const int MaxBytes = 4 << 10;
    private const int SparesOfEachType = 16;

    private Loan? loans;

    public GoPtr<T> New<T>() => new(Borrow(ref Spares<T>.Boxes, Unsafe.SizeOf<T>(), RuntimeHelpers.IsReferenceOrContainsReferences<T>()).Storage ??= new GoBox<T>(), 0);

    public GoPtr<T> New<T>(T value)
    {
        GoPtr<T> variable = New<T>();
        variable.V = value;
        return variable;
    }

    public GoAny Box<T>(GoType type, T value) => new(type, New(value).Untyped.Owner);

    public GoSlice<T> Make<T>(long length) => Make<T>(length, length);

    public GoSlice<T> Make<T>(long length, long capacity)
    {
        if ((ulong)length > (ulong)capacity || (ulong)capacity > (ulong)(MaxBytes / Unsafe.SizeOf<T>()))
        {
            return GoMemory.MakeSlice<T>(length, capacity);
        }
        Loan loan = Borrow(ref Spares<T>.Arrays, (int)capacity * Unsafe.SizeOf<T>(), RuntimeHelpers.IsReferenceOrContainsReferences<T>());
        if (loan.Storage is null || Unsafe.As<T[]>(loan.Storage).Length < capacity)
        {
            (loan.Storage, loan.Start) = (GoMemory.MakeSlice<T>(capacity, capacity).Untyped.Owner, RawObject.ArrayStart);
        }
        return new(loan.Storage, RawObject.ArrayStart, (int)length, (int)capacity);
    }

    public GoSlice<T> Gather<T>(scoped ReadOnlySpan<T> elements) => Copy(elements, elements.Length);

    public GoSlice<byte> Bytes(GoString text) => text.Length <= MaxBytes ? Copy(text.Span, GoMemory.RoundUp(text.Length, false)) : Go.Bytes(text);

    public GoSlice<byte> Bytes(scoped ReadOnlySpan<byte> constant) => Gather(constant);

    public GoString FromBytes(GoSlice<byte> bytes) => Text(bytes.Span);

    public GoString FromRune(long code)
    {
        Span<byte> bytes = stackalloc byte[4];
        return Text(bytes[..Go.ValidRune(code).EncodeToUtf8(bytes)]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly void Dispose() => loans?.GiveAllBack();

    private GoString Text(scoped ReadOnlySpan<byte> bytes) => bytes.Length <= 1 ? GoString.Copy(bytes) : Go.View(Gather(bytes));

    private GoSlice<T> Copy<T>(scoped ReadOnlySpan<T> elements, long capacity)
    {
        GoSlice<T> copy = Make<T>(elements.Length, capacity);
        elements.CopyTo(copy.Span);
        return copy;
    }

    private Loan Borrow(ref Shelf? shelf, int bytes, bool holdsReferences)
    {
        shelf ??= new Shelf();
        Loan loan = shelf.Count > 0 ? shelf.Top! : new Loan(shelf, holdsReferences);
        (shelf.Top, shelf.Count) = (loan.Next, Math.Max(shelf.Count - 1, 0));
        (loan.Next, loan.Bytes) = (loans, bytes);
        return loans = loan;
    }

    private static class Spares<T>
    {
        [ThreadStatic]
        public static Shelf? Boxes;

        [ThreadStatic]
        public static Shelf? Arrays;
    }

    private sealed class Shelf
    {
        public Loan? Top;
        public int Count;
    }

    private sealed class Loan(Shelf shelf, bool holdsReferences)
    {
        public object? Storage;
        public int Start;
        public int Bytes;
        public Loan? Next;

        // The newest goes first, so that the same calls borrow the same storage the next time.
        public void GiveAllBack()
        {
            for (Loan? loan = this; loan is not null;)
            {
                Loan? older = loan.Next;
                loan.GiveBack();
                loan = older;
            }
        }

        private void GiveBack()
        {
            if (Storage is null || shelf.Count == SparesOfEachType)
            {
                return;
            }
            ref byte data = ref new GoPtr(Storage, Start).As<byte>();
            if (holdsReferences)
            {
                MemoryMarshal.CreateSpan(ref Unsafe.As<byte, object?>(ref data), Bytes / IntPtr.Size).Clear();
            }
            else
            {
                MemoryMarshal.CreateSpan(ref data, Bytes).Clear();
            }
            (Next, shelf.Top) = (shelf.Top, this);
            shelf.Count++;
        }
    }
}
