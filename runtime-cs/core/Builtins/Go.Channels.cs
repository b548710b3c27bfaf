namespace go;

public static partial class Go
{
    public static long Len(GoChan? channel) => channel is null or { HidesBuffer: true } ? 0 : GoModel.Scheduler?.Len(channel) ?? channel.Count;

    public static long Cap(GoChan? channel) => channel is null or { HidesBuffer: true } ? 0 : channel.Capacity;

    public static void Close(GoChan? channel) => (channel ?? throw GoErrors.Plain("close of nil channel")).Close();

    public static GoCase SendCase<T>(GoChan? channel, T value) => new(channel, new GoBox<T> { V = value });

    public static void Send<T>(GoChan? channel, T value) => GoChan.Select([SendCase(channel, value)], block: true);

    public static T Receive<T>(GoChan? channel) => TryReceive<T>(channel).Item1;

    public static (T, bool) TryReceive<T>(GoChan? channel)
    {
        object? box = GoChan.Select([new GoCase(channel)], block: true).Received;
        return (Received<T>(box), box is not null);
    }

    public static T Received<T>(object? box) => box is null ? default! : GoAny.Unbox<T>(box);
}
