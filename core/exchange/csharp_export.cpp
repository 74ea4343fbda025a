#include "core/exchange/csharp_export.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace nerve {
namespace {

using Sort = CodeName::Sort;

// The handle's type is this with "Nerve" before it, and the call that finds it with "Find".
const char* handleOf(Sort sort) {
    switch (sort) {
    case Sort::kind:
        return "Kind";
    case Sort::action:
        return "Action";
    case Sort::query:
        return "Query";
    case Sort::event:
        return "Event";
    case Sort::job:
        return "Job";
    case Sort::member:
        return "Value";
    default:
        return "Fact";
    }
}

// An underscore stays unless a capital takes its place, so that "a_1" and "a1" remain two names.
std::string pascalCase(std::string_view identifier) {
    std::string name;
    for (char last = '_'; const char each : identifier) {
        const bool startsWord = last == '_' && each >= 'a' && each <= 'z';
        if (startsWord && !name.empty())
            name.pop_back();
        name += startsWord ? static_cast<char>(each - 'a' + 'A') : each;
        last = each;
    }
    return name;
}

// Calls `spell` for each ASCII character, and for the three others that end a line of C#.
template <class Spell>
std::string respelt(std::string_view text, Spell spell) {
    static constexpr std::pair<std::string_view, unsigned> lineEnds[] = {
        {"\xc2\x85", 0x85}, {"\xe2\x80\xa8", 0x2028}, {"\xe2\x80\xa9", 0x2029}};
    std::string spelt;
    while (!text.empty()) {
        unsigned code = static_cast<unsigned char>(text.front());
        std::size_t size = 1;
        for (const auto& [bytes, lineEnd] : lineEnds)
            if (text.starts_with(bytes)) {
                code = lineEnd;
                size = bytes.size();
            }
        spelt += code < 0x80 || size > 1 ? spell(code) : std::string(1, text.front());
        text.remove_prefix(size);
    }
    return spelt;
}

bool isPrintable(unsigned code) {
    return code >= ' ' && code <= '~';
}

std::string literal(std::string_view text) {
    const auto spell = [](unsigned code) {
        return isPrintable(code) && code != '"' && code != '\\' ? std::string(1, static_cast<char>(code))
                                                                : fmt::format("\\u{:04x}", code);
    };
    return '"' + respelt(text, spell) + '"';
}

// A line of its own, which editors show as help.
std::string summary(std::string_view text) {
    const auto spell = [](unsigned code) {
        if (code == '<' || code == '>' || code == '&')
            return fmt::format("&#{};", code);
        return std::string(1, isPrintable(code) ? static_cast<char>(code) : ' ');
    };
    return trim(text).empty() ? std::string() : "        /// <summary>" + respelt(trim(text), spell) + "</summary>\n";
}

std::string constantsOf(const CodeName& name) {
    std::string text =
        summary(name.type.empty() || name.help.empty() ? name.type + name.help : name.type + ". " + name.help);
    text += fmt::format("        public const string {} = {};\n", pascalCase(name.identifier), literal(name.name));
    for (const CodeName::Argument& each : name.arguments)
        text += summary(each.type) +
                fmt::format("        public const int {} = {};\n", pascalCase(each.identifier), each.index);
    return text;
}

std::string findingOf(const CodeName& name) {
    const std::string own = pascalCase(name.identifier);
    const std::string lacks =
        name.sort == Sort::member
            ? fmt::format("!program.TryFindMember({0}, Names.{1}, out {1})", literal(name.enumeration), own)
            : fmt::format("({0} = program.Find{1}(Names.{0})).Id == 0", own, handleOf(name.sort));
    return fmt::format("            if ({})\n                lacking = lacking ?? Names.{};\n", lacks, own);
}

std::string stubOf(const CodeName& action) {
    std::string about = action.help;
    for (const CodeName::Argument& each : action.arguments)
        about += fmt::format(" call.{}(Names.{}): {}.", each.isOutput ? "SetOutput" : "Argument",
                             pascalCase(each.identifier), each.type);
    if (action.abortsSlowly)
        about += " Its abort may give Running for as long as it takes.";
    return summary(about) + fmt::format("        partial void {}(ref NerveActionCall call, ref NerveResult result);\n",
                                        pascalCase(action.identifier));
}

std::string bindingOf(const CodeName& action) {
    return fmt::format(R"(            world.BindAction(Names.{0}, (ref NerveActionCall call) =>
            {{
                NerveResult result = NerveResult.Failure;
                {0}(ref call, ref result);
                return result;
            }});
)",
                       pascalCase(action.identifier));
}

} // namespace

std::string writeCSharpConstants(const CodeNames& names) {
    std::string constants;
    std::string fields;
    std::string findings;
    std::string stubs;
    std::string bindings;
    for (const CodeName* last = nullptr; const CodeName& name : names.all) {
        if (last && (last->sort != name.sort || last->enumeration != name.enumeration))
            constants += '\n';
        last = &name;
        constants += constantsOf(name);
        fields += fmt::format("        public Nerve{} {};\n", handleOf(name.sort), pascalCase(name.identifier));
        findings += findingOf(name);
        if (name.sort == Sort::action) {
            stubs += stubOf(name) + '\n';
            bindings += bindingOf(name);
        }
    }
    return fmt::format(R"(// The names of a Nerve project. Do not edit this file: export it again with the project.
// <auto-generated/>
using Nerve;

namespace {space}Brains
{{
    /// <summary>An Argument or an Output is an index into the values of a call.</summary>
    public static class Names
    {{
{constants}    }}

    public sealed class Handles
    {{
{fields}
        /// <summary>Finds all that the program has. Gives the first name that it lacks, or null.</summary>
        public string Find(NerveProgram program)
        {{
            string lacking = null;
{findings}            return lacking;
        }}
    }}

    /// <summary>Fill these in, in another part of the class. Each fails until it sets its result.</summary>
    public partial class Actions
    {{
{stubs}        public void Bind(NerveWorld world)
        {{
{bindings}        }}
    }}
}}
)",
                       fmt::arg("space", pascalCase(names.prefix)), fmt::arg("constants", constants),
                       fmt::arg("fields", fields), fmt::arg("findings", findings), fmt::arg("stubs", stubs),
                       fmt::arg("bindings", bindings));
}

} // namespace nerve
