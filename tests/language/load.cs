using System;
using System.IO;
using System.Linq;
using System.Reflection;
using go;

// Loads every type of the assemblies given, and the storage of every Go type that they describe.
// A struct that the CLR cannot lay out compiles all the same, and fails only here.
const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
(int loaded, int failed) = (0, 0);
foreach (string path in args)
{
    try
    {
        foreach (Type type in Assembly.LoadFrom(path).GetTypes())
        {
            loaded += 1 + type.GetProperties(Statics).Where(property => property.PropertyType == typeof(GoType) && !type.IsGenericType)
                .Count(property => ((GoType)property.GetValue(null)!).Storage.Size > 0);
        }
    }
    catch (Exception fault)
    {
        Console.WriteLine($"{Path.GetFileName(path)}: {fault.GetBaseException().Message}");
        failed++;
    }
}
Console.WriteLine($"{loaded} types loaded, {failed} assemblies failed");
return failed == 0 ? 0 : 1;
