// Reads the C headers, and fails if Nerve.cs lacks anything of theirs. What Mono makes of each size, offset and
// constant is written as an assertion, for the C compiler to judge. It prints the headers' functions.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Nerve;

static class HeaderCheck
{
    static readonly List<string> claims = new List<string> { "#include <nerve_link.h>" };
    static string headers;

    static void Claim(string c, object value) => claims.Add($"_Static_assert(({c}) == {value}u, \"Nerve.cs\");");
    static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();
    static Type Namesake(string name) => typeof(Native).Assembly.GetType("Nerve." + name, true);
    static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

    static void Require(bool holds, string what)
    {
        if (!holds)
            throw new Exception("Nerve.cs and the headers differ in " + what);
    }

    static List<string[]> All(string pattern, string text)
    {
        var found = Regex.Matches(text, pattern, RegexOptions.Multiline).Cast<Match>()
            .Select(match => match.Groups.Cast<Group>().Skip(1).Select(group => group.Value).ToArray()).ToList();
        Require(found.Count > 0, pattern);
        return found;
    }

    static void CheckStructs()
    {
        foreach (string[] each in All(@"^typedef struct (\w+) \{([\s\S]*?)^\}", headers))
        {
            string name = each[0];
            if (name == "NerveError")
            {
                Claim("sizeof(NerveError)", Native.ErrorSize);
                continue;
            }
            Type type = Namesake(name);
            Claim($"sizeof({name})", Marshal.SizeOf(type));
            // Only what needs no converting can be pinned.
            GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
            FieldInfo[] fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            string body = Regex.Replace(each[1], @"union \{[^}]*\}|\[\w+\]", "");
            foreach (string[] member in All(@"(\w+)[,;]", Regex.Replace(body, @"\(\*(\w+)\)\([^)]*\)", "$1")))
            {
                FieldInfo field = fields.SingleOrDefault(one => Plain(one.Name) == Plain(member[0]));
                Require(field != null, name + "." + member[0]);
                Claim($"offsetof({name}, {member[0]})", Marshal.OffsetOf(type, field.Name));
                if (member[0] != "as")
                    Claim($"sizeof((({name}*)0)->{member[0]})", SizeOf(field.FieldType));
            }
        }
    }

    static void CheckConstants()
    {
        foreach (string[] each in All(@"^typedef enum (\w+) \{([^}]*)\}", headers))
        {
            Type type = Namesake(each[0]);
            List<string[]> members = All(@"(NERVE_\w+) =", each[1]);
            Require(members.Count == Enum.GetNames(type).Length, each[0]);
            for (int i = 0; i < members.Count; ++i)
            {
                Require(Plain(members[i][0]).EndsWith(Plain(Enum.GetName(type, i))), members[i][0]);
                Claim(members[i][0], i);
            }
        }
        foreach (string[] each in All(@"^#define NERVE_(\w+) +\S", headers))
        {
            FieldInfo field = typeof(Native).GetFields().SingleOrDefault(one => Plain(one.Name) == Plain(each[0]));
            Require(field != null, each[0]);
            Claim("NERVE_" + each[0], field.GetValue(null));
        }
    }

    static void CheckType(string c, Type type, string where)
    {
        string pointee = Regex.Match(c, @"(\w+)\*$").Groups[1].Value;
        if (c == "void")
            Require(type == typeof(void), where);
        else if (c == "bool")
            Require(type == typeof(bool), where);
        else if (!type.HasElementType)
            Claim($"sizeof({c})", SizeOf(type));
        else if (c.EndsWith("**"))
            Require(type.IsByRef && type.GetElementType() == typeof(IntPtr), where);
        else if (pointee == "void" || pointee == "NerveError")
            Require(type == typeof(byte[]), where);
        else
            Claim($"sizeof(*({c})0)", SizeOf(type.GetElementType()));
        Require((c == "double") == (type == typeof(double)), where);
        if (!c.Contains("*") && type.Namespace == "Nerve")
            Require(c == type.Name, where);
    }

    static void CheckFunctions()
    {
        List<string[]> functions = All(@"^(\w[\w *]*) (nerve_\w+)\(([^)]*)\);", headers);
        Require(functions.Count == All(@"\bnerve_\w+\(", headers).Count, "how a function is declared");
        foreach (string[] each in functions)
        {
            string[] parameters = each[2] == "void" ? new string[0] : each[2].Split(',');
            MethodInfo[] methods = typeof(Native).GetMethods().Where(one => one.Name == each[1]).ToArray();
            Require(methods.Length > 0, each[1]);
            foreach (MethodInfo method in methods)
            {
                Marshal.Prelink(method);
                Require(method.GetParameters().Length == parameters.Length, each[1]);
                CheckType(each[0], method.ReturnType, each[1]);
                foreach (ParameterInfo one in method.GetParameters())
                    CheckType(Regex.Replace(parameters[one.Position], @"\w+$", "").Trim(), one.ParameterType, each[1]);
            }
        }
        string[] names = functions.Select(each => each[1]).OrderBy(name => name, StringComparer.Ordinal).ToArray();
        foreach (MethodInfo method in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static))
            Require(names.Contains(method.Name), method.Name);
        Console.WriteLine(string.Join("\n", names));
    }

    static void Main(string[] arguments)
    {
        headers = File.ReadAllText(arguments[0] + "/nerve.h") + File.ReadAllText(arguments[0] + "/nerve_link.h");
        headers = Regex.Replace(headers, @"/\*[\s\S]*?\*/", "");
        CheckStructs();
        CheckConstants();
        CheckFunctions();
        File.WriteAllLines(arguments[1], claims);
    }
}
