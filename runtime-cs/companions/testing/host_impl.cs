using System;
using System.Collections.Generic;

namespace go;

public static partial class testing_package
{
    public static partial bool Testing() => TestHost.IsAttached;

    public static partial bool sendsEvents() => TestEvents.IsOpen;

    public static partial bool hasJSONFlag() => TestHost.HasJsonFlag;

    public static partial bool hasUnreportedGap() => TestGaps.HasUnreported;

    public static partial GoPtr newRecord(GoString name, GoPtr parent, Action onUnsupported) =>
        new(new TestRecord(name.Length == 0 ? null : name.ToString(), RecordAt(parent), onUnsupported), 0);

    public static partial void enter(GoPtr r) => RecordAt(r)!.Enter();

    public static partial bool isEntered(GoPtr r) => RecordAt(r) is not { } test || test.Owner == Goroutine.Current;

    public static partial bool isInTest() => TestRecord.Current is not null;

    public static partial void blameCrashOn(GoPtr r) => Goroutine.Current.Test = RecordAt(r);

    public static partial void markHelper(GoPtr r) => RecordAt(r)?.MarkCallerAsHelper();

    public static partial GoPtr currentStack() => new(GoStack.Current(), 0);

    public static partial void setCleanupOrigin(GoPtr r, GoPtr origin) => RecordAt(r)!.CleanupOrigin = (List<GoFrame>?)origin.Owner;

    public static partial (GoString, long) findCallSite(GoPtr r, bool withFolder) =>
        RecordAt(r)!.CallSite() is { } frame ? (withFolder ? runtime_package.SourcePath(frame) : frame.File, frame.Line) : ("", 0);

    public static partial void sendAction(GoPtr r, GoString action) => TestEvents.Send(action.ToString(), RecordAt(r));

    public static partial void sendVerdict(GoPtr r, GoString action, double seconds) => TestEvents.SendVerdict(action.ToString(), RecordAt(r), seconds);

    public static partial void sendOutput(GoPtr r, GoString text, GoString file, long line) =>
        TestEvents.SendOutput(RecordAt(r), text.ToString(), file.ToString(), line);

    public static partial void sendAttr(GoPtr r, GoString key, GoString value) =>
        TestEvents.Send("attr", RecordAt(r), "key", key.ToString(), "value", value.ToString());

    public static partial void sendReason(GoPtr r, GoString action, GoString reason) =>
        TestEvents.Send(action.ToString(), RecordAt(r), "reason", reason.ToString());

    public static partial void markUnsupported(GoString reason) => TestGaps.MarkUnsupported(reason.ToString());

    public static partial void markUnsupportedIfFailed(GoString reason) => TestGaps.MarkUnsupportedIfFailed(reason.ToString());

    public static partial void awaitExit(GoPtr r) => RecordAt(r)?.Owner?.AwaitExit();

    public static partial void noteFailure(GoPtr r) => TestGaps.NoteFailure(RecordAt(r)!);

    public static partial bool stops(GoPtr r, GoString method) => TestGaps.Stops(RecordAt(r)!, method.ToString());

    public static partial void abandonGoroutine(GoString reason) => throw GoProgram.Abandon(reason.ToString());

    public static partial GoString panicText(GoAny value) => TestStacks.OfPanic(value);

    public static partial void printAllStacks() => TestStacks.PrintAll();

    public static partial ulong allocatedBytes() => (ulong)GC.GetTotalAllocatedBytes(precise: true);

    public static partial (long, long) allocationsDuring(Action work) => TestAllocations.During(work);

    private static TestRecord? RecordAt(GoPtr pointer) => (TestRecord?)pointer.Owner;
}
