#include "core/exchange/c_export.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve {
namespace {

using Sort = CodeName::Sort;

struct Handle {
    const char* type;
    const char* finder;
};

Handle handleOf(Sort sort) {
    switch (sort) {
    case Sort::kind:
        return {"NerveKind", "nerve_find_kind"};
    case Sort::action:
        return {"NerveAction", "nerve_find_action"};
    case Sort::query:
        return {"NerveQuery", "nerve_find_query"};
    case Sort::event:
        return {"NerveEvent", "nerve_find_event"};
    case Sort::job:
        return {"NerveJob", "nerve_find_job"};
    case Sort::member:
        return {"NerveValue", "nerve_find_member"};
    default:
        return {"NerveFact", "nerve_find_fact"};
    }
}

char upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

std::string constant(const CodeNames& names, const std::string& identifier) {
    std::string text = names.prefix + '_' + identifier;
    for (char& each : text)
        each = upper(each);
    return text;
}

std::string structName(const CodeNames& names) {
    std::string name;
    for (char last = '_'; const char each : names.prefix) {
        if (each != '_')
            name += last == '_' ? upper(each) : each;
        last = each;
    }
    return name + "Handles";
}

// In octal, as a hexadecimal escape would swallow the letters behind it. Two question marks could start a trigraph.
std::string literal(std::string_view text) {
    std::string spelt = "\"";
    for (const char each : text)
        if (const auto byte = static_cast<unsigned char>(each); byte < ' ' || byte > '~')
            spelt += fmt::format("\\{:03o}", byte);
        else
            spelt += (each == '"' || each == '\\' || each == '?' ? "\\" : "") + std::string(1, each);
    return spelt + '"';
}

// On one line, and with nothing that ends it, opens another or is a trigraph.
std::string comment(std::string_view text) {
    std::string spelt = "/* ";
    for (const char each : trim(text)) {
        const std::string pair{spelt.back(), each};
        if (pair == "*/" || pair == "/*" || pair == "??")
            spelt += ' ';
        spelt += static_cast<unsigned char>(each) < ' ' ? ' ' : each;
    }
    return spelt + " */";
}

std::string constantsOf(const CodeNames& names, const CodeName& name) {
    const std::string about =
        name.type.empty() || name.help.empty() ? name.type + name.help : name.type + ". " + name.help;
    std::string text = about.empty() ? std::string() : comment(about) + '\n';
    text += fmt::format("#define {} {}\n", constant(names, name.identifier), literal(name.name));
    for (const CodeName::Argument& argument : name.arguments)
        text += fmt::format("#define {} {} {}\n", constant(names, argument.identifier), argument.index,
                            comment(argument.type));
    return text;
}

std::string findingOf(const CodeNames& names, const CodeName& name) {
    const std::string own = constant(names, name.identifier);
    if (name.sort == Sort::member)
        return fmt::format(
            "    if (nerve_find_member(program, {}, {}, &handles->{}) != NERVE_OK)\n        return {};\n",
            literal(name.enumeration), own, name.identifier, own);
    return fmt::format("    if ((handles->{} = {}(program, {})).id == 0)\n        return {};\n", name.identifier,
                       handleOf(name.sort).finder, own, own);
}

std::ptrdiff_t actionCount(const CodeNames& names) {
    return std::ranges::count(names.all, Sort::action, &CodeName::sort);
}

std::string binderOf(const CodeNames& names) {
    return fmt::format("NerveStatus {}_bind_actions(NerveWorld* world, const {}* handles, void* game)", names.prefix,
                       structName(names));
}

std::string stubOf(const CodeNames& names, const CodeName& action) {
    std::string arguments;
    for (const CodeName::Argument& each : action.arguments)
        arguments += "        " +
                     comment(fmt::format("call->{}[{}]: {}", each.isOutput ? "outputs" : "arguments",
                                         constant(names, each.identifier), each.type)) +
                     '\n';
    return fmt::format(R"({help}static NerveResult {name}(void* game, const NerveActionCall* call) {{
    (void)game;
    switch (call->phase) {{
    case NERVE_START:
    case NERVE_UPDATE:
{arguments}        return NERVE_FAILURE;
    case NERVE_ABORT:
    case NERVE_WIND_DOWN:
        /* Stop it.{slowly} */
        return NERVE_SUCCESS;
    case NERVE_RESUME:
        /* It was running in a game that has been restored. */
        break;
    }}
    return NERVE_RUNNING;
}}

)",
                       fmt::arg("help", action.help.empty() ? std::string() : comment(action.help) + '\n'),
                       fmt::arg("name", action.identifier), fmt::arg("arguments", arguments),
                       fmt::arg("slowly", action.abortsSlowly ? " Give NERVE_RUNNING for as long as that takes." : ""));
}

} // namespace

std::string writeCHeader(const CodeNames& names) {
    std::string constants = fmt::format("\n#define {} {}\n", constant(names, "number_of_actions"), actionCount(names));
    std::string fields;
    std::string findings;
    for (const CodeName* last = nullptr; const CodeName& name : names.all) {
        if (!last || last->sort != name.sort || last->enumeration != name.enumeration)
            constants += '\n';
        last = &name;
        constants += constantsOf(names, name);
        fields += fmt::format("    {} {};\n", handleOf(name.sort).type, name.identifier);
        findings += findingOf(names, name);
    }
    return fmt::format(R"(/* The names of a Nerve project. Do not edit this file: export it again with the project. */
#ifndef {guard}
#define {guard}

#include <nerve.h>

/* An ARGUMENT or an OUTPUT is an index into the values of a call. */
{constants}
typedef struct {type} {{
{fields}}} {type};

/* Null if the program has them all; else the first name that it lacks. */
static inline const char* {prefix}_find_handles(const NerveProgram* program, {type}* handles) {{
{findings}    return NULL;
}}

#ifdef __cplusplus
extern "C" {{
#endif

/* It is in the file of stubs. */
{binder};

#ifdef __cplusplus
}}
#endif

#endif
)",
                       fmt::arg("guard", constant(names, "nerve_h")), fmt::arg("constants", constants),
                       fmt::arg("type", structName(names)), fmt::arg("fields", fields),
                       fmt::arg("prefix", names.prefix), fmt::arg("findings", findings),
                       fmt::arg("binder", binderOf(names)));
}

std::string writeCStubs(const CodeNames& names, const std::string& headerFile) {
    std::string stubs;
    std::string bindings;
    for (const CodeName& action : names.all) {
        if (action.sort != Sort::action)
            continue;
        stubs += stubOf(names, action);
        bindings += fmt::format(
            "    if (status == NERVE_OK)\n        status = nerve_bind_action(world, handles->{0}, {0}, game);\n",
            action.identifier);
    }
    return fmt::format(
        R"({} This file is yours to fill in; each action fails until you do.
 * Bind the queries too, with nerve_bind_query(): without line_of_sight, agents see through walls. */
#include "{}"

#if {} != {}
#error "The project's actions have changed. Export the stubs to a new file, take what you lack, and correct this number."
#endif

{}/* An action that is not bound is played by its stand-in, and fails if it has none. */
{} {{
    NerveStatus status = NERVE_OK;
{}    return status;
}}
)",
        stubsHeading, headerFile, constant(names, "number_of_actions"), actionCount(names), stubs, binderOf(names),
        bindings.empty() ? "    (void)world;\n    (void)handles;\n    (void)game;\n" : bindings);
}

} // namespace nerve
