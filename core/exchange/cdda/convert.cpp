#include "core/exchange/cdda/convert.h"

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/cdda/folder.h"
#include "core/exchange/cdda/kind.h"
#include "core/exchange/cdda/starter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace nerve::cdda {
namespace {

// The survivor is a kind too.
constexpr std::size_t maxMonsters = compile::maxDeclarations - 1;

// Lower for a better first opponent: one that attacks unprovoked, and is about as strong as a plain zombie.
std::pair<int, double> unfitness(const Monster& monster, const std::vector<Weapon>& weapons) {
    constexpr double hostileFrom = 10;
    constexpr double fairDifficulty = 4;
    constexpr double enoughVision = 15;
    const int flaws = (weapons.empty() ? 2 : 0) + (monster.isImmobile || monster.speed == 0 ? 1 : 0) +
                      (monster.aggression < hostileFrom ? 1 : 0) + (monster.dayVision < enoughVision ? 1 : 0);
    return {flaws, std::abs(monster.difficulty() - fairDifficulty)};
}

class Converter {
public:
    Converter(const Catalogue& catalogue, Report& report)
        : m_definitions(catalogue.monsters), m_report(report), m_monsters(catalogue.monsters),
          m_armoury(catalogue, report) {}

    // Nothing if no monster is left.
    std::optional<Project> run() {
        for (std::size_t i = 0; i < m_definitions.size(); ++i)
            if (m_monsters.resolve(i))
                reportUnused(*m_definitions[i].json, m_report);
        reportFailures();
        for (std::size_t i = 0; i < m_definitions.size(); ++i)
            if (const auto versions = m_monsters.versionsOf(m_definitions[i].id); versions.front() == i)
                addLastOf(versions);
        if (m_kinds.empty())
            return std::nullopt;
        std::vector<std::string> opponents;
        for (auto next = m_opponents.begin(); next != m_opponents.end() && opponents.size() < opponentsInScenario;
             ++next)
            opponents.emplace_back(next->second);
        Project project = projectAround(std::move(m_kinds), opponents);
        if (project.vocabulary.enumerations[0].members.size() > compile::maxDeclarations)
            throw Refusal{
                {}, fmt::format("there are more different weapons than the limit of {}", compile::maxDeclarations)};
        return project;
    }

private:
    // One warning for each fault, however many definitions it takes with it.
    void reportFailures() {
        std::map<std::size_t, int> losses; // by culprit
        for (std::size_t i = 0; i < m_definitions.size(); ++i) {
            if (const Lineage::Failure* failure = m_monsters.failureOf(i)) {
                ++losses[failure->culprit];
                m_report.ignore(Loss::monster, m_definitions[i].id);
            }
        }
        // A mod without its game can lack hundreds of parents, so those make one warning a file.
        std::map<const std::string*, int> orphans;
        for (const auto& [culprit, count] : losses)
            if (m_monsters.isOrphan(culprit))
                ++orphans[m_definitions[culprit].file];
        for (const auto& [culprit, count] : losses) {
            const Definition& definition = m_definitions[culprit];
            const Fault& fault = m_monsters.failureOf(culprit)->fault;
            std::string message = quote(definition.id) + " is left out";
            if (count > 1)
                message += fmt::format(", with {} more that inherit{} from it", count - 1, count == 2 ? "s" : "");
            message += ": " + fault.cause;
            if (m_monsters.isOrphan(culprit)) {
                const int alike = std::exchange(orphans[definition.file], 0);
                if (alike == 0)
                    continue;
                if (alike > 1)
                    message += fmt::format(". The same goes for {} more in this file", alike - 1);
            }
            m_report.warnings.warning(definition.place(fault.line), message);
        }
    }

    void addLastOf(std::span<const std::size_t> versions) {
        std::optional<std::size_t> last;
        for (const std::size_t index : versions) {
            const Definition& definition = m_definitions[index];
            if (definition.isAbstract || m_monsters.failureOf(index))
                continue;
            if (last && definition.parent != definition.id)
                m_report.ignore(Loss::replaced, definition.id);
            last = index;
        }
        if (last)
            add(m_definitions[*last], *m_monsters.resolve(*last));
    }

    void add(const Definition& definition, const Monster& monster) {
        if (m_kinds.size() == maxMonsters)
            throw Refusal{definition.place(),
                          fmt::format("there are more monsters than the limit of {}; import a part", maxMonsters)};
        if (monster.hp == 0)
            m_report.warnings.warning(definition.place(), quote(definition.id) + " has no 'hp', so its health is 1");
        const std::vector<Weapon> weapons = m_armoury.weaponsOf(monster);
        m_kinds.push_back(kindOf(definition.id, monster, weapons));
        m_opponents.emplace(unfitness(monster, weapons), definition.id);
    }

    const std::vector<Definition>& m_definitions;
    Report& m_report;
    Resolver<Monster> m_monsters;
    Armoury m_armoury;
    std::vector<Kind> m_kinds;
    std::multimap<std::pair<int, double>, std::string_view> m_opponents;
};

std::string projectNameOf(const std::string& path) {
    std::error_code ignored;
    std::filesystem::path whole = std::filesystem::absolute(pathOf(path), ignored).lexically_normal();
    if (!whole.has_filename())
        whole = whole.parent_path();
    // A file's name need not be UTF-8, but a project must.
    return decodeText(utf8Of(whole.stem())).value.value_or("");
}

Checked<Imported> convert(const std::string& path, std::vector<std::string> files, const Catalogue& catalogue,
                          Report& report) {
    std::optional<Project> project = Converter(catalogue, report).run();
    if (!project) {
        Checked<Imported> nothing;
        // They are now the reason why the import fails.
        for (const Diagnostic& warning : report.warnings.list())
            nothing.diagnostics.error(warning.place, warning.message);
        nothing.diagnostics.error({}, !report.warnings.empty() ? "there is nothing to import: no monster could be read"
                                      : catalogue.monsters.empty()
                                          ? R"(there is nothing to import: no entry has "type": "MONSTER")"
                                          : "there is nothing to import: every monster is abstract");
        return nothing;
    }
    const auto kinds = static_cast<int>(project->kinds.size()) - 1;
    Imported imported{std::move(*project), 0, std::move(files), kinds, report.ignored()};
    imported.project.name = projectNameOf(path);
    imported.project.help = "Monsters imported from files for Cataclysm: Dark Days Ahead.";
    for (const Ignored& group : imported.ignored)
        imported.project.help += "\nIgnored " + describe(group);
    return {std::move(imported), std::move(report.warnings)};
}

} // namespace

Checked<Imported> convertFile(const std::string& path, std::string_view bytes) try {
    Report report;
    Catalogue catalogue(report);
    if (Diagnostics errors = catalogue.add(path, bytes); errors.hasErrors())
        return {std::nullopt, std::move(errors)};
    return convert(path, {path}, catalogue, report);
} catch (const Refusal& refusal) {
    return Checked<Imported>::failure(refusal.place, refusal.cause);
}

Checked<Imported> convertFolder(const std::string& path) try {
    Report report;
    Catalogue catalogue(report);
    std::vector<std::string> files = jsonFilesBelow(path, report);
    if (files.empty() && report.warnings.empty())
        throw Refusal{{}, "there is nothing to import: the folder has no *.json file"};
    for (const std::string& file : files) {
        const Checked<std::string> bytes = readFile(file);
        const Diagnostics found = bytes ? catalogue.add(file, *bytes) : bytes.diagnostics;
        if (found.hasErrors()) {
            const Diagnostic& error = found.list().back();
            report.skipFile(error.place, error.message);
        }
    }
    return convert(path, std::move(files), catalogue, report);
} catch (const Refusal& refusal) {
    return Checked<Imported>::failure(refusal.place, refusal.cause);
}

} // namespace nerve::cdda
