// What the C# tests assert with.
using System;
using System.Runtime.CompilerServices;

static class Expect
{
    public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!Equals(actual, expected))
            throw new Exception($"line {line}: {actual} is not {expected}");
    }

    public static void True(bool holds, [CallerLineNumber] int line = 0) => Equal(holds, true, line);

    public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new Exception($"line {line}: no {typeof(T).Name}");
    }
}
