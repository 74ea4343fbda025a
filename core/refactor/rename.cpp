#include "core/refactor/rename.h"

#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/compile/names.h"
#include "core/includes/join.h"
#include "core/includes/mention_walk.h"
#include "core/lab/check.h"
#include "core/presets/presets.h"
#include "core/refactor/usages.h"
#include "core/sim/contract.h"

#include <algorithm>

namespace nerve::refactor {
namespace {

// Expressions cannot quote these.
bool needsIdentifier(const Referent& referent) {
    static const NameSet sorts{"enumeration", "attribute", "query",  "event",   "job",     "mark",
                               "team value",  "variable",  "port",   "field",   "insight", "assessment",
                               "input",       "filter",    "column", "summary", "measure"};
    return referent.section == "parameter" || sorts.contains(referent.sort());
}

std::string nameWithSort(const Referent& referent) {
    return referent.section == Referent::builtIn ? "the " + quote(referent.item) + " that is built in there"
                                                 : "the " + referent.sort() + " " + quote(referent.name());
}

class Renamer {
public:
    Renamer(const std::vector<SourceFile>& files, const Referent& referent, std::string newName)
        : m_files(files), m_referent(referent), m_name(std::move(newName)), m_whole(joinFiles(files)->project),
          m_group(namesakesOf(m_whole, referent)), m_before(usagesIn(files)) {}

    Renamed run() {
        const auto declaration = std::find_if(m_before.begin(), m_before.end(), [&](const Usage& usage) {
            return usage.use == Use::declares && usage.referent == m_referent;
        });
        if (declaration == m_before.end())
            return refuse("the project declares no " + m_referent.sort() + " " + quote(oldName()));
        m_prefix = oldName().substr(0, oldName().size() - declaration->spelling.size());
        if (!m_name.starts_with(m_prefix))
            m_name.insert(0, m_prefix);
        if (m_name == oldName())
            return {{}, m_referent};
        for (const auto check : {&Renamer::whyReliedOn, &Renamer::whyIllegal, &Renamer::whyTaken})
            if (std::string why = (this->*check)(); !why.empty())
                return refuse(std::move(why));

        std::vector<SourceFile> after = rewrite();
        if (std::string why = whyChanged(after); !why.empty())
            return refuse(std::move(why));
        Renamed result{{}, renamed(m_referent)};
        for (std::size_t file = 0; file < after.size(); ++file)
            if (after[file].project != m_files[file].project)
                result.files.emplace(file, std::move(after[file].project));
        return result;
    }

private:
    const std::string& oldName() const { return m_referent.name(); }
    Renamed refuse(std::string why) const { return {{}, m_referent, std::move(why)}; }

    Referent renamed(Referent referent) const {
        if (m_group.contains(referent))
            referent.name() = m_name;
        else if (m_group.contains({referent.section, referent.item}))
            referent.item = m_name;
        return referent;
    }

    std::string whyReliedOn() const {
        const bool scoresProps = m_referent.section == "assessment" && m_referent.item == "salience" &&
                                 oldName() == "salience" && m_referent.part != "summary";
        const bool isFact = m_referent.section == "attribute" || m_referent.section == "variable";
        if (scoresProps || (isFact && m_referent.part.empty() && oldName() == "squad"))
            return "the runtime knows " + quote(oldName()) + " by this name";
        if (isKnownToSandbox())
            return "the sandbox knows " + quote(oldName()) + " by this name, so the scenarios would run differently";
        for (const Usage& usage : m_before) {
            if (usage.isInPreset && m_group.contains(usage.referent))
                return usage.use == Use::declares
                           ? "a preset declares " + quote(oldName()) + ", and knows it by this name"
                           : "a preset relies on " + quote(oldName()) + ", in " + describe(usage.place);
            if (m_referent.part == "node" && usage.referent == Referent{"graph", {}, "node", oldName()})
                return "several graphs have a node " + quote(oldName()) + ", and " + describe(usage.place) +
                       " names them all";
        }
        return {};
    }

    bool isKnownToSandbox() const {
        if (m_whole.scenarios.empty())
            return false;
        Diagnostics listedElsewhere;
        const runtime::Schema schema = compile::compileSchema(*applyPresets(m_whole), listedElsewhere);
        const auto carriesOut = [&](const std::string& action) {
            const std::span<const sim::KnownAction> actions = sim::knownActions();
            const sim::KnownAction* known = findNamed(actions, action);
            return known && sim::understands(schema, *known);
        };
        const auto isKnown = [&](const Referent& each) {
            if (each.section == "attribute")
                return sim::understandsAttribute(schema, each.item + (each.part.empty() ? "" : "." + each.partId));
            if (each.section == "reason")
                return std::ranges::count(sim::reasons::all, each.item) > 0 &&
                       std::ranges::any_of(m_whole.vocabulary.actions, [&](const Action& action) {
                           return std::ranges::count(action.reasons, each.item) > 0 && carriesOut(action.name);
                       });
            return each.part.empty() && ((each.section == "action" && carriesOut(each.item)) ||
                                         (each.section == "query" && sim::understandsQuery(schema, each.item)));
        };
        return std::ranges::any_of(m_group, isKnown);
    }

    std::string whyIllegal() const {
        const auto isInExpression = [&](const Usage& usage) {
            return usage.place.column > 0 && usage.referent == m_referent;
        };
        static const NameSet quotable{"member", "team", "kind", "claim", "reason"};
        const bool isIdentifier = needsIdentifier(m_referent) || (!quotable.contains(m_referent.sort()) &&
                                                                  std::ranges::any_of(m_before, isInExpression));
        Diagnostics found;
        compile::Names(isIdentifier ? compile::Names::identifier : compile::Names::anyText, found)
            .declare(m_name.substr(m_prefix.size()), m_referent.place());
        if (found.hasErrors())
            return found.list().front().message;
        return trim(m_name) == m_name ? std::string() : "a name cannot begin or end with a space";
    }

    // The compiler finds a clash with something of another sort.
    std::string whyTaken() const {
        std::set<Referent> wanted;
        for (const Usage& usage : m_before)
            if (usage.use == Use::declares && m_group.contains(usage.referent))
                wanted.insert(renamed(usage.referent));
        for (const Usage& usage : m_before)
            if (usage.use == Use::declares && wanted.contains(usage.referent))
                return "the name " + quote(m_name) + " is taken by " + (usage.isInPreset ? "a preset's " : "the ") +
                       usage.referent.sort() + " of that name";
        return {};
    }

    std::vector<SourceFile> rewrite() const {
        std::vector<SourceFile> files = m_files;
        const Glossary glossary(m_files);
        MentionWalk walk(glossary, [&](const Mention& mention) -> std::optional<std::string> {
            if (!m_group.contains(mention.referent))
                return std::nullopt;
            return mention.spelling == oldName() ? m_name : m_name.substr(m_prefix.size());
        });
        for (std::size_t file = 0; file < files.size(); ++file)
            walk.walk(files[file].project, file);
        return files;
    }

    static Diagnostics problemsOf(const std::vector<SourceFile>& files) {
        Checked<Joined> joined = joinFiles(files, Columns::asJoined);
        joined.diagnostics.add(checkProject(joined->project));
        return joined.diagnostics;
    }

    // In a draft, a name that was missing may now be found, and so bring further mistakes to light.
    std::string whyChanged(const std::vector<SourceFile>& after) const {
        const Diagnostics problems = problemsOf(after);
        const Diagnostics earlier = problems.hasErrors() ? problemsOf(m_files) : Diagnostics();
        const auto isNew = [&](const Diagnostic& problem) {
            return problem.severity == Severity::error && std::ranges::count(earlier.list(), problem) == 0;
        };
        for (const Diagnostic& problem : problems.list()) {
            if (problem.place.field != "name" || referentOf(problem.place).name() != m_name || !isNew(problem))
                continue;
            // Of two that clash, the later is the one that is reported.
            const Referent other = referentOf(problem.place);
            return other == renamed(m_referent) || m_group.size() > 1
                       ? problem.message
                       : "the name " + quote(m_name) + " is taken by the " + other.sort() + " of that name";
        }
        if (std::string why = whyCaptured(usagesIn(after)); !why.empty())
            return why;
        if (problems.hasErrors() && !earlier.hasErrors()) {
            const Diagnostic& first = *std::ranges::find_if(problems.list(), isNew);
            return "that would break " + describe(first.place) + ": " + first.message;
        }
        return {};
    }

    std::string whyCaptured(const std::vector<Usage>& after) const {
        std::set<Referent> declared;
        for (const Usage& usage : m_before)
            if (usage.use == Use::declares)
                declared.insert(usage.referent);
        for (std::size_t i = 0; i < m_before.size(); ++i) {
            const Usage& old = m_before[i];
            if (i >= after.size() || after[i].place.section != old.place.section || after[i].use != old.use)
                return quote(m_name) + " cannot be written in " + describe(old.place);
            if (after[i].referent == renamed(old.referent))
                continue;
            if (old.isInPreset && old.referent.section == Referent::unknown &&
                old.text.find("if_declared") != std::string::npos)
                return "a preset looks for " + quote(m_name) + ", and would start to use it in " + describe(old.place);
            if (old.referent.section == Referent::builtIn || declared.contains(old.referent))
                return "in " + describe(old.place) + ", " + quote(after[i].spelling) + " would mean " +
                       nameWithSort(after[i].referent) + ", and no longer " + nameWithSort(old.referent);
        }
        return {};
    }

    const std::vector<SourceFile>& m_files;
    const Referent& m_referent;
    std::string m_name;
    std::string m_prefix; // of the file that declares it
    Project m_whole;
    std::set<Referent> m_group;
    std::vector<Usage> m_before;
};

} // namespace

Renamed rename(const std::vector<SourceFile>& files, const Referent& referent, const std::string& newName) {
    return Renamer(files, referent, newName).run();
}

void respell(Project& project, const Place& place, const std::string& wrong, const std::string& right) {
    const Referent part = referentOf(place);
    const auto isCandidate = [&](const Place& at, std::string_view spelling, Use use) {
        // A named consideration's problems are placed at each of its uses.
        const Referent own = referentOf(at);
        return spelling == wrong && use != Use::declares &&
               (own == part || (own.section == "consideration" && own.item == part.item));
    };
    // Something else may have the same spelling nearby, and be right.
    std::optional<Referent> meant;
    int best = -1;
    for (const Usage& usage : usagesIn(project)) {
        const int fit = usage.place.field != place.field ? 0 : usage.place.column != place.column ? 1 : 2;
        if (fit > best && isCandidate(usage.place, usage.spelling, usage.use)) {
            best = fit;
            meant = usage.referent;
        }
    }
    const Glossary glossary(asOnlyFile(project));
    MentionWalk(glossary, [&](const Mention& mention) -> std::optional<std::string> {
        const bool isMeant = mention.referent == meant && isCandidate(mention.place, mention.spelling, mention.use);
        return isMeant ? std::optional(right) : std::nullopt;
    }).walk(project, 0);
}

} // namespace nerve::refactor
