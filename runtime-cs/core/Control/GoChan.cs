using System;
using System.Collections.Generic;
using System.Threading;

namespace go;

/// <summary>One case of a select. A value travels in a GoBox of the element type; a case with none receives.</summary>
public readonly record struct GoCase(GoChan? Channel, object? Sent = null);

/// <summary>A timer, which sends to its channel only when someone looks or waits.</summary>
public interface IGoChanFeeder
{
    /// <summary>Sends what is due.</summary>
    void Feed();

    void CountWaiter(int change);
}

/// <summary>Any Go channel; null is the nil channel. One lock guards them all, which makes select simple.</summary>
public sealed class GoChan
{
    private static readonly Lock Gate = new();

    private readonly Queue<object> buffer = new();
    private readonly LinkedList<Waiter> senders = new();
    private readonly LinkedList<Waiter> receivers = new();
    private bool closed;

    public GoChan(long capacity, long goSize = 1)
    {
        if (capacity < 0 || (goSize > 0 && capacity > (1L << 48) / goSize))
        {
            throw GoErrors.Plain("makechan: size out of range");
        }
        Capacity = capacity;
        IsSignal = goSize == 0;
    }

    public long Capacity { get; }

    public long Count => buffer.Count;

    public bool IsSignal { get; }

    public bool WasMadeInModel { get; } = GoModel.Scheduler is not null;

    /// <summary>A timer's channel has a buffer, but len and cap do not show it.</summary>
    public bool HidesBuffer => Feeder is not null;

    public IGoChanFeeder? Feeder { get; set; }

    /// <summary>The case taken, or -1 for the default, and the box received, which is null from a closed channel.</summary>
    public static (int Index, object? Received) Select(ReadOnlySpan<GoCase> cases, bool block)
    {
        if (GoModel.Scheduler is { } scheduler)
        {
            (int index, object? received, bool isClosed) = scheduler.Select(cases, block);
            return isClosed && cases[index].Sent is not null ? throw SendOnClosed() : (index, received);
        }
        foreach (GoCase receive in cases)
        {
            (receive.Sent is null ? receive.Channel?.Feeder : null)?.Feed();
        }
        (int Index, object? Received) taken;
        Wait? wait;
        lock (Gate)
        {
            int ready = PickReady(cases);
            taken = (ready, ready < 0 ? null : cases[ready].Channel!.Perform(cases[ready].Sent));
            wait = ready < 0 && block ? new Wait(cases) : null;
        }
        if (wait is not null)
        {
            return Await(wait, cases);
        }
        if (taken is { Index: >= 0, Received: null } && cases[taken.Index].Sent is null)
        {
            Goroutine.ThrowIfOwnFailed(); // a deferred call may have closed it
        }
        return taken;
    }

    /// <summary>What a model starts from. A channel is shared if something outside is at work on it.</summary>
    public (object[] Buffered, bool IsClosed, bool IsShared) Inspect()
    {
        lock (Gate)
        {
            return ([.. buffer], closed, Feeder is not null || senders.Count + receivers.Count > 0);
        }
    }

    public void Close()
    {
        if (GoModel.Scheduler is { } scheduler)
        {
            if (!scheduler.Close(this))
            {
                throw GoErrors.Plain("close of closed channel");
            }
            return;
        }
        lock (Gate)
        {
            if (closed)
            {
                throw GoErrors.Plain("close of closed channel");
            }
            closed = true;
            while (receivers.First is { } receiver)
            {
                receiver.Value.Finish(null);
            }
            while (senders.First is { } sender)
            {
                sender.Value.Wait.SentOnClosed = true;
                sender.Value.Finish(null);
            }
        }
    }

    /// <summary>Returns whether there was anything to discard.</summary>
    public bool DiscardBuffer()
    {
        lock (Gate)
        {
            bool held = buffer.Count > 0;
            buffer.Clear();
            return held;
        }
    }

    private static (int Index, object? Received) Await(Wait wait, ReadOnlySpan<GoCase> cases)
    {
        CountWaiter(cases, 1);
        try
        {
            wait.Goroutine.Park(cases.Length != 1 ? "select" : cases[0].Sent is null ? "chan receive" : "chan send", wait);
        }
        finally
        {
            CountWaiter(cases, -1);
        }
        return wait.SentOnClosed ? throw SendOnClosed() : (wait.Chosen, wait.Received);
    }

    private static void CountWaiter(ReadOnlySpan<GoCase> cases, int change)
    {
        foreach (GoCase waited in cases)
        {
            waited.Channel?.Feeder?.CountWaiter(change);
        }
    }

    private static GoException SendOnClosed() => GoErrors.Plain("send on closed channel");

    // Each ready case is equally likely.
    private static int PickReady(ReadOnlySpan<GoCase> cases)
    {
        int picked = -1;
        int ready = 0;
        for (int i = 0; i < cases.Length; i++)
        {
            if (cases[i].Channel is { } channel && channel.CanProceed(cases[i].Sent is not null) && (++ready == 1 || Random.Shared.Next(ready) == 0))
            {
                picked = i;
            }
        }
        return picked;
    }

    private bool CanProceed(bool sending) =>
        closed || (sending ? receivers.Count > 0 || buffer.Count < Capacity : senders.Count > 0 || buffer.Count > 0);

    private object? Perform(object? sent)
    {
        if (sent is null)
        {
            if (senders.First is { } sender)
            {
                buffer.Enqueue(sender.Value.Sent!);
                sender.Value.Finish(null);
            }
            return buffer.TryDequeue(out object? received) ? received : null;
        }
        if (closed)
        {
            throw SendOnClosed();
        }
        if (receivers.First is { } receiver)
        {
            receiver.Value.Finish(sent);
        }
        else
        {
            buffer.Enqueue(sent);
        }
        return null;
    }

    /// <summary>A goroutine blocked in a select, queued on the channel of each case.</summary>
    private sealed class Wait : IGoWait
    {
        public readonly Goroutine Goroutine = Goroutine.Current;
        public readonly List<LinkedListNode<Waiter>> Places = [];
        public int Chosen;
        public object? Received;
        public bool SentOnClosed;
        private bool over;

        public Wait(ReadOnlySpan<GoCase> cases)
        {
            for (int i = 0; i < cases.Length; i++)
            {
                if (cases[i].Channel is { } channel)
                {
                    Places.Add((cases[i].Sent is null ? channel.receivers : channel.senders).AddLast(new Waiter(this, i, cases[i].Sent)));
                }
            }
        }

        public bool Withdraw()
        {
            lock (Gate)
            {
                return Leave();
            }
        }

        public bool Leave()
        {
            if (over)
            {
                return false;
            }
            foreach (LinkedListNode<Waiter> place in Places)
            {
                place.List!.Remove(place);
            }
            return over = true;
        }
    }

    private sealed record Waiter(Wait Wait, int Index, object? Sent)
    {
        public void Finish(object? received)
        {
            Wait.Leave();
            (Wait.Chosen, Wait.Received) = (Index, received);
            Wait.Goroutine.Ready();
        }
    }
}
