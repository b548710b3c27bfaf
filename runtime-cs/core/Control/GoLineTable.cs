using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text;

namespace go;

/// <summary>Finds the Go line of a line of C#, in the tables that the converter puts in each assembly (doc/formats.md).</summary>
internal static class GoLineTable
{
    // Beyond this, comparing an edited stretch line by line would take too long, and its lines are paired in order.
    private const long MaxComparisons = 1 << 24;

    private static readonly Dictionary<string, Entry[]> Files = [];

    /// <summary>Null for a file that was not converted, such as a companion.</summary>
    public static (string File, int Line)? Find(Assembly assembly, string path, int line)
    {
        Entry[]? entries;
        lock (Files)
        {
            if (!Files.TryGetValue(path, out entries))
            {
                Files[path] = entries = Aligned(Read(assembly, Path.GetFileName(path)), assembly, path);
            }
        }
        for (int i = Math.Min(line, entries.Length) - 1; i >= 0; i--)
        {
            if (entries[i] is { Line: > 0 } entry)
            {
                return (entry.File, entry.Line);
            }
        }
        return null;
    }

    private static Entry[] Read(Assembly assembly, string name)
    {
        byte[] heading = Encoding.UTF8.GetBytes($"> {name}\n");
        foreach (string holder in new[] { "go.GoTestLines", "go.GoLines" })
        {
            var table = (byte[]?)assembly.GetType(holder)?.GetMethod("Table", BindingFlags.Static | BindingFlags.NonPublic)!.Invoke(null, null);
            if (table.AsSpan().IndexOf(heading) is >= 0 and int start)
            {
                return Parse(table!, start + heading.Length);
            }
        }
        return [];
    }

    private static Entry[] Parse(byte[] table, int at)
    {
        const int HashDigits = 4;
        var entries = new List<Entry>();
        for (string file = ""; at < table.Length && table[at] != '>'; at++)
        {
            int start = at;
            while (at < table.Length && table[at] != '\n' && (table[at] != ' ' || table[start] == '<'))
            {
                at++;
            }
            string word = Encoding.UTF8.GetString(table, start, at - start);
            if (table[start] == '<')
            {
                file = word[2..];
            }
            else if (word != "")
            {
                entries.Add(new Entry(Convert.ToInt32(word[..HashDigits], 16), file, Convert.ToInt32(word[HashDigits..], 10)));
            }
        }
        return [.. entries];
    }

    // The file may have been edited before it was compiled. heddle's own builds name it by its import path.
    private static Entry[] Aligned(Entry[] converted, Assembly assembly, string path)
    {
        if (!Path.IsPathRooted(path) && assembly == Assembly.GetEntryAssembly())
        {
            path = Path.Join(Environment.GetEnvironmentVariable("HEDDLE_CONVERTED_DIR"), Path.GetFileName(path));
        }
        if (converted.Length == 0 || !Path.IsPathRooted(path) || !File.Exists(path))
        {
            return converted;
        }
        int[] hashes = HashLines(File.ReadAllBytes(path));
        var aligned = new Entry[hashes.Length];
        (int start, int oldEnd, int end) = (0, converted.Length, hashes.Length);
        for (; start < Math.Min(oldEnd, end) && converted[start].Hash == hashes[start]; start++)
        {
            aligned[start] = converted[start];
        }
        while (start < Math.Min(oldEnd, end) && converted[oldEnd - 1].Hash == hashes[end - 1])
        {
            aligned[--end] = converted[--oldEnd];
        }
        if (start < oldEnd)
        {
            Pair(converted.AsSpan(start..oldEnd), hashes.AsSpan(start..end), aligned.AsSpan(start..end));
        }
        return aligned;
    }

    /// <summary>Pairs the longest run of lines in common. A changed line stands for the one that it replaced.</summary>
    private static void Pair(ReadOnlySpan<Entry> old, ReadOnlySpan<int> hashes, Span<Entry> aligned)
    {
        bool compares = (long)old.Length * hashes.Length <= MaxComparisons;
        var common = new ushort[compares ? old.Length + 1 : 0, hashes.Length + 1];
        for (int i = old.Length - 1; compares && i >= 0; i--)
        {
            for (int j = hashes.Length - 1; j >= 0; j--)
            {
                common[i, j] = old[i].Hash == hashes[j] ? (ushort)(common[i + 1, j + 1] + 1) : Math.Max(common[i + 1, j], common[i, j + 1]);
            }
        }
        for (int i = 0, j = 0; i < old.Length && j < hashes.Length;)
        {
            if (!compares || old[i].Hash == hashes[j] || common[i + 1, j + 1] == common[i, j])
            {
                aligned[j++] = old[i++];
            }
            else if (common[i + 1, j] == common[i, j])
            {
                i++;
            }
            else
            {
                j++;
            }
        }
    }

    // The low half of FNV-1a, over all but blanks.
    private static int[] HashLines(byte[] text)
    {
        const uint Basis = 2166136261;
        var hashes = new List<int>();
        uint hash = Basis;
        foreach (byte next in text)
        {
            if (next == '\n')
            {
                hashes.Add((ushort)hash);
                hash = Basis;
            }
            else if (next is not ((byte)' ' or (byte)'\t' or (byte)'\r'))
            {
                hash = (hash ^ next) * 16777619;
            }
        }
        return [.. hashes];
    }

    private sealed record Entry(int Hash, string File, int Line);
}
