using System;

namespace go;

// A coroutine is a box with the goroutine that is not running: a switch trades places with it.
public static partial class iter_package
{
    public static partial GoPtr newcoro(Delegate body)
    {
        var waiting = new GoBox<Goroutine>();
        waiting.V = Goroutine.StartOutsideModel(() =>
        {
            Goroutine.Current.AfterExit = () => waiting.V.Ready();
            Goroutine.Current.Park("coroutine");
            ((Action<GoPtr>)body)(waiting.Pointer);
        });
        return waiting.Pointer;
    }

    public static partial void coroswitch(GoPtr c)
    {
        Goroutine self = Goroutine.Current;
        (Goroutine other, c.As<Goroutine>()) = (c.As<Goroutine>(), self);
        other.InModel = self.InModel; // a coroutine acts for whoever resumes it
        other.Ready();
        self.Park("coroutine");
        Goroutine.ThrowIfOwnFailed();
    }
}
