#include "core/exchange/code_names.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace nerve {
namespace {

using Sort = CodeName::Sort;

// No two underscores meet, as C++ reserves such names. What is not ASCII is spelt by its bytes.
std::string identifierOf(std::string_view name) {
    std::string identifier;
    for (const char each : lowerCase(name)) {
        const auto byte = static_cast<unsigned char>(each);
        if ((each >= 'a' && each <= 'z') || (each >= '0' && each <= '9'))
            identifier += each;
        else if (byte >= 0x80)
            identifier += fmt::format("{:02x}", byte);
        else if (!identifier.empty() && identifier.back() != '_')
            identifier += '_';
    }
    return identifier;
}

std::string prefixOf(std::string_view projectName) {
    std::string prefix = identifierOf(projectName);
    if (prefix.ends_with('_'))
        prefix.pop_back();
    // Names that begin with "nerve" are those of nerve.h.
    const bool isUsable = !prefix.empty() && prefix.front() >= 'a' && !prefix.starts_with("nerve");
    return isUsable ? prefix : prefix.empty() ? "brain" : "brain_" + prefix;
}

template <class List>
std::string helpOf(const List& declarations, std::string_view name) {
    const auto* found = findNamed(declarations, name);
    return found ? found->help : std::string();
}

class Lister {
public:
    Lister(const Project& project, const runtime::Program& program) : m_project(project), m_schema(program.schema) {
        for (const runtime::Kind& kind : program.kinds)
            add(Sort::kind, "kind", kind.name, helpOf(project.kinds, kind.name));
        for (const runtime::Slot& slot : m_schema.factSlots)
            addFact(slot);
        addCalls();
        for (const expr::EnumerationType& enumeration : m_schema.scope.enumerations)
            for (const std::string& member : isInternal(enumeration.name) ? m_none : enumeration.members)
                add(Sort::member, "member " + enumeration.name, member, {}).enumeration = enumeration.name;
        std::ranges::stable_sort(all, {}, &CodeName::sort);
    }

    std::vector<CodeName> all;
    Diagnostics diagnostics;

private:
    // What holds the binding of a slot has a space in its name.
    static bool isInternal(std::string_view name) { return name.find(' ') != std::string_view::npos; }

    std::string claim(const std::string& words, const std::string& owner) {
        std::string identifier = identifierOf(words);
        if (const auto [first, isNew] = m_owners.try_emplace(identifier, owner); !isNew)
            diagnostics.error(
                {}, fmt::format("{} and {} would both be {} in code; rename one", first->second, owner, identifier));
        return identifier;
    }

    CodeName& add(Sort sort, const std::string& word, const std::string& name, std::string help) {
        return all.emplace_back(CodeName{.sort = sort,
                                         .name = name,
                                         .identifier = claim(word + ' ' + name, word + ' ' + quote(name)),
                                         .help = std::move(help)});
    }

    void addFact(const runtime::Slot& slot) {
        using Form = runtime::Slot::Form;
        if (isInternal(slot.name))
            return;
        CodeName& fact =
            slot.form == Form::parameter
                ? add(Sort::parameter, "parameter", slot.name, helpOf(m_project.parameters, slot.name))
            : slot.form == Form::variable
                ? add(Sort::variable, "variable", slot.name, helpOf(m_project.variables, slot.name))
                : add(Sort::attribute, "attribute", slot.name, helpOf(m_project.vocabulary.attributes, slot.name));
        fact.type =
            slot.form == Form::table ? "a table; its value is the number of rows" : m_schema.scope.describe(slot.type);
    }

    CodeName& addCall(Sort sort, const std::string& word, const expr::Signature& signature, std::string help) {
        CodeName& call = add(sort, word, signature.name, std::move(help));
        for (const bool isOutput : {false, true}) {
            const char* role = isOutput ? "output" : "argument";
            for (int index = 0; const expr::Argument& each : isOutput ? signature.outputs : signature.parameters)
                call.arguments.push_back(
                    {claim(fmt::format("{} {} {}", call.identifier, role, each.name),
                           fmt::format("the {} {} of {} {}", role, quote(each.name), word, quote(signature.name))),
                     m_schema.scope.describe(each.type), isOutput, index++});
        }
        return call;
    }

    void addCalls() {
        const Vocabulary& vocabulary = m_project.vocabulary;
        for (const expr::Signature& action : m_schema.actions) {
            const Action* declared = findNamed(vocabulary.actions, action.name);
            addCall(Sort::action, "action", action, helpOf(vocabulary.actions, action.name)).abortsSlowly =
                declared && declared->slowAbort;
        }
        for (const expr::Signature& query : m_schema.scope.queries)
            addCall(Sort::query, "query", query, helpOf(vocabulary.queries, query.name)).type =
                query.givesPlaces ? "places" : m_schema.scope.describe(query.result);
        for (const runtime::EventPlace& event : m_schema.events)
            addCall(Sort::event, "event", event.signature, helpOf(vocabulary.events, event.signature.name));
        for (const runtime::JobType& job : m_schema.jobs)
            addCall(Sort::job, "job", {job.name, job.signature.parameters}, helpOf(vocabulary.jobs, job.name));
    }

    const Project& m_project;
    const runtime::Schema& m_schema;
    const std::vector<std::string> m_none;
    std::map<std::string, std::string> m_owners; // by identifier
};

} // namespace

Checked<CodeNames> codeNamesOf(const Project& project, const runtime::Program& program) {
    Lister lister(project, program);
    if (lister.diagnostics.hasErrors())
        return {std::nullopt, lister.diagnostics};
    return {CodeNames{prefixOf(project.name), std::move(lister.all)}};
}

} // namespace nerve
