using System;

namespace go;

// A coroutine is a box with the goroutine that is not running: a switch trades places with it.
public static partial class iter_package
{
    public static partial GoPtr<coro> newcoro(Action<GoPtr<coro>> body)
    {
        var waiting = new GoBox<Goroutine>();
        waiting.V = Goroutine.StartOutsideModel(() =>
        {
            Goroutine.Current.AfterExit = () => waiting.V.Ready();
            Goroutine.Current.Park("coroutine");
            body(waiting.Pointer.Cast<coro>());
        });
        return waiting.Pointer.Cast<coro>();
    }

    public static partial void coroswitch(GoPtr<coro> c)
    {
        Goroutine self = Goroutine.Current;
        (Goroutine other, c.Untyped.As<Goroutine>()) = (c.Untyped.As<Goroutine>(), self);
        other.InModel = self.InModel; // a coroutine acts for whoever resumes it
        other.Ready();
        self.Park("coroutine");
        Goroutine.ThrowIfOwnFailed();
    }
}
