#include "core/lab/patch_effects.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/runtime_export.h"
#include "core/includes/join.h"
#include "core/lab/holdings.h"
#include "core/lab/patched_nodes.h"
#include "core/lab/renames.h"
#include "core/project/project_file.h"
#include "core/runtime/save/reader.h"

namespace nerve::lab {
namespace {

using expr::Type;
using runtime::Schema;
using runtime::save::Carry;
using Effects = std::vector<PatchEffect>;

// As a save would hold them: one of each that could fare differently.
std::vector<Json> samplesOf(const Schema& schema, Type type) {
    std::vector<Json> samples;
    if (type.kind == Type::enumeration || type.kind == Type::tags)
        for (const std::string& member : schema.scope.enumerations[type.id].members)
            samples.push_back(type.kind == Type::tags ? Json().push(member) : Json(member));
    else if (type.kind == Type::vector)
        samples.push_back(Json().push(0).push(0).push(0));
    else
        samples.push_back(type.kind == Type::boolean ? Json(true) : type.kind == Type::entity ? Json("1") : Json(1));
    return samples;
}

class HoldingComparer {
public:
    HoldingComparer(const Schema& before, const Schema& after) : m_before(before), m_after(after) {}

    void compare(const std::vector<Holding>& before, const std::vector<Holding>& after, Effects& out) {
        std::map<Key, const Holding*> added;
        for (const Holding& holding : after)
            added.emplace(keyOf(holding), &holding);
        std::vector<const Holding*> gone;
        for (const Holding& old : before) {
            if (const auto same = added.extract(keyOf(old)))
                compare(old, *same.mapped(), out);
            else
                gone.push_back(&old);
        }
        Renames renames;
        for (const auto& entry : added)
            renames.noteNew(sortOf(m_after, *entry.second), entry.second->name);
        for (const Holding* old : gone)
            renames.noteGone(sortOf(m_before, *old));
        for (const Holding* old : gone)
            out.push_back(
                {Carry::dropped, old->what, old->name, old->whyLeft, renames.guess(sortOf(m_before, *old), old->name)});
        for (const Holding& holding : after)
            if (holding.whyMissing && added.contains(keyOf(holding)))
                out.push_back({Carry::defaulted, holding.what, holding.name, holding.whyMissing});
    }

private:
    using Key = std::tuple<std::string_view, std::string_view, std::string_view>;

    struct Loss {
        std::string why;
        std::string renamedTo;
    };

    static Key keyOf(const Holding& holding) { return {holding.what, holding.name, holding.place}; }

    static std::string sortOf(const Schema& schema, const Holding& holding) {
        return holding.what + (" " + schema.scope.describe(holding.type));
    }

    void compare(const Holding& old, const Holding& now, Effects& out) {
        if (now.capacity < old.capacity)
            out.push_back({Carry::dropped, old.what, old.name,
                           runtime::save::reason::noRoom(now.capacity) + ", not " + std::to_string(old.capacity)});
        const auto [known, isNew] = m_losses.try_emplace({old.type.kind, old.type.id, now.type.kind, now.type.id});
        if (isNew)
            known->second = lossBetween(old.type, now.type);
        if (!known->second.why.empty())
            out.push_back({Carry::dropped, old.what, old.name, known->second.why, known->second.renamedTo});
        if (old.type.kind == now.type.kind)
            compare(old.parts, now.parts, out);
    }

    // Tries the values on the reader that restores them.
    Loss lossBetween(Type old, Type now) const {
        const Loss retyped{"it was " + m_before.scope.describe(old) + ", and is " + m_after.scope.describe(now) +
                           " now"};
        if (old.kind == Type::invalid || old.kind == Type::table || now.kind == Type::table)
            return old.kind == now.kind ? Loss() : retyped;
        const Json nothing;
        runtime::save::Reader reader(m_after, nothing);
        reader.sameExport = false;
        std::vector<std::string> lost;
        for (const Json& sample : samplesOf(m_before, old))
            if (std::array<expr::Cell, 3> cells{}; !reader.value(sample, now, cells.data()).loss.empty())
                lost.push_back(old.kind == Type::tags ? sample.items()[0].asText() : sample.asText());
        if (lost.empty() || old.kind != now.kind)
            return lost.empty() ? Loss() : retyped;
        return lossOfMembers(lost, m_before.scope.enumerations[old.id], m_after.scope.enumerations[now.id]);
    }

    static Loss lossOfMembers(const std::vector<std::string>& lost, const expr::EnumerationType& old,
                              const expr::EnumerationType& now) {
        constexpr std::size_t mostNamed = 8;
        std::vector<std::string> named;
        for (std::size_t i = 0; i < std::min(lost.size(), mostNamed); ++i)
            named.push_back(quote(lost[i]));
        if (lost.size() > mostNamed)
            named.push_back(std::to_string(lost.size() - mostNamed) + " more");
        Loss loss{"where it holds " + join(named, " or ") + ", which " + now.name + " lacks"};
        if (lost.size() > 1)
            return loss;
        Renames renames;
        renames.noteGone({});
        const std::set<std::string_view> known(old.members.begin(), old.members.end());
        for (const std::string& member : now.members)
            if (!known.contains(member))
                renames.noteNew({}, member);
        loss.renamedTo = renames.guess({}, lost[0]);
        return loss;
    }

    const Schema& m_before;
    const Schema& m_after;
    std::map<std::tuple<Type::Kind, std::uint32_t, Type::Kind, std::uint32_t>, Loss> m_losses;
};

// Lists each effect once, with all the kinds that it bears on.
class EffectList {
public:
    void add(const Effects& effects, const std::vector<std::string>& kinds) {
        std::set<std::size_t> seen;
        for (const PatchEffect& effect : effects) {
            // A branch may restart for several reasons, and kinds differ in their room.
            const bool byReason = effect.how == Carry::restarted || effect.name.empty();
            const auto [entry, isNew] =
                m_indices.try_emplace({effect.how, effect.what, effect.name, byReason ? effect.why : ""}, all.size());
            if (isNew)
                all.push_back(effect);
            if (std::vector<std::string>& known = all[entry->second].kinds;
                seen.insert(entry->second).second && (isNew || !known.empty()))
                known.insert(known.end(), kinds.begin(), kinds.end());
        }
    }

    Effects all;

private:
    std::map<std::tuple<Carry, std::string, std::string, std::string>, std::size_t> m_indices;
};

Effects compare(const runtime::Program& before, const runtime::Program& after) {
    HoldingComparer comparer(before.schema, after.schema);
    EffectList list;
    Effects common;
    comparer.compare(holdingsOf(before), holdingsOf(after), common);
    list.add(common, {});

    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::string>> kindsByBrains;
    for (const runtime::Kind& old : before.kinds)
        if (const runtime::Kind* const now = findNamed(after.kinds, old.name))
            kindsByBrains[{old.brain, now->brain}].push_back(old.name);
    for (const auto& [brains, kinds] : kindsByBrains) {
        const runtime::Brain& old = before.brains[brains.first];
        const runtime::Brain& now = after.brains[brains.second];
        Effects effects = effectsOnNodes({before.schema, old}, {after.schema, now});
        comparer.compare(holdingsOf(before.schema, old), holdingsOf(after.schema, now), effects);
        list.add(effects, kinds);
    }
    const auto rank = [](const PatchEffect& effect) {
        return effect.how == Carry::dropped ? 0 : effect.how == Carry::restarted ? 1 : 2;
    };
    std::stable_sort(list.all.begin(), list.all.end(),
                     [&](const PatchEffect& a, const PatchEffect& b) { return rank(a) < rank(b); });
    return std::move(list.all);
}

Checked<Project> logicInFile(const std::string& path) {
    const Checked<std::string> bytes = readFile(path);
    if (!bytes)
        return {std::nullopt, bytes.diagnostics};
    Checked<Project> exported = readProject(*bytes, FileKind::runtimeExport);
    if (exported) {
        const Checked<runtime::Program> program = compile::compileProject(*exported);
        return program ? exported : Checked<Project>{std::nullopt, program.diagnostics};
    }
    const Checked<Project> project = loadWholeProject(path);
    // A damaged export must not be told that it is no project.
    if (!project)
        return bytes->find(formatName(FileKind::runtimeExport)) != std::string::npos ? exported : project;
    return logicOf(*project);
}

} // namespace

Checked<Project> logicOf(const Project& project) {
    const Checked<std::string> text = exportRuntime(project);
    return text ? readProject(*text, FileKind::runtimeExport) : Checked<Project>{std::nullopt, text.diagnostics};
}

Checked<Project> loadLogic(const std::string& path) {
    Checked<Project> logic = logicInFile(path);
    logic.diagnostics.setFile(path);
    return logic;
}

Checked<std::vector<PatchEffect>> effectsOfPatch(const Project& before, const Project& after) {
    if (before.name != after.name)
        return {Effects{{Carry::dropped, "save", before.name,
                         "every save is refused, as the project's name is " + quote(after.name) + " now"}}};
    const Checked<runtime::Program> old = compile::compileProject(before);
    const Checked<runtime::Program> now = compile::compileProject(after);
    if (!old || !now)
        return {std::nullopt, old ? now.diagnostics : old.diagnostics};
    Effects effects = compare(*old, *now);
    if (before.up != after.up)
        effects.insert(effects.begin(),
                       {Carry::dropped, "meaning", "up", "saved vectors are not converted to the new axis"});
    if (before.timeUnit != after.timeUnit)
        effects.insert(effects.begin(),
                       {Carry::dropped, "meaning", "time_unit", "saved times are not converted to the new unit"});
    return {std::move(effects)};
}

} // namespace nerve::lab
