using System.IO;

namespace go;

// A .NET caller can pass a Stream for these interfaces.
public static unsafe partial class io_package
{
    public readonly partial struct Reader
    {
        public static implicit operator Reader(Stream? stream) => new(Streams.InInterface(stream));
    }

    public readonly partial struct Writer
    {
        public static implicit operator Writer(Stream? stream) => new(Streams.InInterface(stream));
    }

    public readonly partial struct ReadWriter
    {
        public static implicit operator ReadWriter(Stream? stream) => new(Streams.InInterface(stream));
    }

    public readonly partial struct ReadCloser
    {
        public static implicit operator ReadCloser(Stream? stream) => new(Streams.InInterface(stream));
    }

    public readonly partial struct WriteCloser
    {
        public static implicit operator WriteCloser(Stream? stream) => new(Streams.InInterface(stream));
    }

    private static class Streams
    {
        private static readonly GoType Transfer = GoType.FuncOf([GoType.Uint8.Slice], [GoType.Int, GoType.Error]);

        private static readonly GoType Type = GoType
            .Named("io.clrStream", "io", "io.clrStream", GoKind.UnsafePointer, null, () => GoType.UnsafePointer)
            .WithMethods(Methods, () => [GoType.FuncOf([], [GoType.Error]), Transfer, Transfer]);

        public static GoAny InInterface(Stream? stream) => stream is null ? default : new(Type, stream);

        private static GoMethod[] Methods() =>
        [
            new("Close func() error", (nint)(delegate*<Stream, error>)&Close),
            new("Read func([]uint8) (int, error)", (nint)(delegate*<Stream, GoSlice<byte>, (long, error)>)&Read),
            new("Write func([]uint8) (int, error)", (nint)(delegate*<Stream, GoSlice<byte>, (long, error)>)&Write),
        ];

        private static error Close(Stream stream)
        {
            stream.Dispose();
            return default;
        }

        private static (long, error) Read(Stream stream, GoSlice<byte> buffer) =>
            stream.Read(buffer.Span) is var count && (count > 0 || buffer.Len == 0) ? (count, default) : (0, EOF.V);

        private static (long, error) Write(Stream stream, GoSlice<byte> bytes)
        {
            stream.Write(bytes.Span);
            return (bytes.Len, default);
        }
    }
}
