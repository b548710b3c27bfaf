using System;
using System.IO;
using System.Linq;
using go;
using constructs = go.example_test_constructs_package;

// Calls fixtures/constructs as a .NET program would, with no unsafe code.
var shelf = constructs.NewShelf();
shelf.Stock(1, 2, constructs.MaxEntries);
long total = shelf.Total;
Console.WriteLine(total);

var (lines, err) = constructs.Lines(new MemoryStream("tea\nmilk\n"u8.ToArray()));
err.ThrowIfError();
string first = lines[0];
Console.WriteLine($"{first} {lines.Len} {string.Join('+', lines.Select(line => ((string)line).ToUpperInvariant()))}");

var counts = constructs.Tally(new GoString[] { "tea", "milk", "salt" }, word => $"{word.Len}");
Console.WriteLine(string.Join(' ', counts.OrderByDescending(entry => entry.Value).Select(entry => $"{entry.Key}:{entry.Value}")));

try
{
    constructs.Lines(new MemoryStream(new byte[1 << 20])).err.ThrowIfError();
}
catch (GoErrorException thrown) when (thrown.Error == bufio_package.ErrTooLong.V)
{
    Console.WriteLine(thrown.Message);
}

var words = strings_package.SplitSeq("a,b,c", ",").AsEnumerable();
Console.WriteLine($"{string.Concat(words.Take(2))} {strings_package.Lines("x\ny\nz").AsEnumerable().Count()}");
try
{
    Action<Func<long, long, bool>> failing = yield => throw new InvalidDataException("from an iterator");
    _ = failing.AsEnumerable().ToList();
}
catch (InvalidDataException thrown)
{
    Console.WriteLine(thrown.Message);
}

using var source = new System.Threading.CancellationTokenSource();
context_package.Context context = source.Token;
Console.Write($"{context.Err()} ");
source.Cancel();
context.Done().Receive();
Console.WriteLine(context.Err());

Console.WriteLine(constructs.Lines(Go.Implement<io_package.Reader>(new Broken())).err);
try
{
    Go.Implement<io_package.Closer>(new Broken());
}
catch (ArgumentException thrown)
{
    Console.WriteLine(thrown.Message);
}

internal sealed class Broken
{
    public (long, error) Read(GoSlice<byte> buffer) => (0, Go.Implement<error>(this));

    public GoString Error() => "from a class";
}
