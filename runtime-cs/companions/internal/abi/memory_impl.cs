namespace go;

public static partial class internal_abi_package
{
    public static partial GoPtr Unpack(GoAny value) => GoAny.UnboxPointer(value.Data);

    public static partial GoAny pack(GoPtr d, GoPtr data, bool mayChange) => TypeIn(d).Kind switch
    {
        GoKind.Pointer or GoKind.UnsafePointer or GoKind.Map or GoKind.Chan or GoKind.Func => GoAny.OfPointer(TypeIn(d), data),
        _ => mayChange || data.Offset != 0 ? TypeIn(d).Box(data) : new GoAny(TypeIn(d), data.Owner),
    };

    public static partial GoPtr loadObject(GoPtr variable) => new(variable.As<object?>(), 0);

    public static partial void storeWord(GoPtr d, GoPtr to, GoPtr word)
    {
        if (TypeIn(d).Kind is GoKind.Pointer or GoKind.UnsafePointer)
        {
            to.As<GoPtr>() = word;
        }
        else
        {
            to.As<object?>() = word.Owner;
        }
    }

    public static partial GoPtr allocate(GoPtr d) => TypeIn(d).Storage.New();

    public static partial void move(GoPtr d, GoPtr to, GoPtr from) => TypeIn(d).Storage.Move(ref to.As<byte>(), ref from.As<byte>());

    public static partial void erase(GoPtr d, GoPtr variable) => TypeIn(d).Storage.Zero(ref variable.As<byte>());

    public static partial ulong hash(GoPtr d, GoPtr variable, ulong seed) => GoHash.Value(TypeIn(d), ref variable.As<byte>(), seed);

    public static partial long storedOffset(GoPtr d, long field) => TypeIn(d).FieldOffsets[field];

    public static partial GoPtr expose(GoPtr d, GoPtr variable) => GoUnsafe.Pointer(variable, TypeIn(d));

    public static partial GoPtr view(GoPtr d, GoPtr pointer) => GoUnsafe.View(pointer, TypeIn(d));

    public static partial ulong AddressOf(GoPtr pointer) => GoAddress.InGo(pointer);

    public static partial long storedSize(GoPtr d) => TypeIn(d).Storage.Size;

    public static partial GoPtr<GoSlice<byte>> SliceAt(GoPtr variable) =>
        variable.As<GoSlice>().Length >= 0 ? variable.Typed<GoSlice<byte>>() : Go.Unsupported<GoPtr<GoSlice<byte>>>("reflection on a slice of empty elements that is too long to store");

    public static partial GoSlice<byte> makeSlice(GoPtr d, long length, long capacity) => TypeIn(d).Storage.MakeSlice(length, capacity).Typed<byte>();

    public static partial long copySlice(GoPtr d, GoSlice<byte> to, GoSlice<byte> from) => TypeIn(d).Storage.CopySlice(to, from);

    public static partial void clearSlice(GoPtr d, GoSlice<byte> slice) => TypeIn(d).Storage.Clear(slice, (int)slice.Len);

    public static partial GoSlice<byte> growSlice(GoPtr d, GoSlice<byte> slice, long needed, ulong goSize)
    {
        GoStorage storage = TypeIn(d).Storage;
        long capacity = GoMemory.GrownCapacity(slice.Cap, needed, (long)goSize, storage.HoldsReferences);
        GoSlice grown = storage.MakeSlice(slice.Cap, capacity);
        storage.CopySlice(grown, slice.Untyped.WithLength((int)slice.Cap));
        return grown.WithLength((int)slice.Len).Typed<byte>();
    }

    public static partial void swap(GoPtr d, GoSlice<byte> slice, long i, long j) => TypeIn(d).Storage.Swap(slice, i, j);

    public static partial bool Overlap(GoPtr firstA, GoPtr lastA, GoPtr firstB, GoPtr lastB) =>
        firstA.Owner == firstB.Owner && firstA.Offset <= lastB.Offset && firstB.Offset <= lastA.Offset;
}
