#include "widgets/inspector/outline_entries.h"

#include "widgets/document/document.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

// The widest aside decides how much room all names have.
QString shortKind(const Graph& graph) {
    const Node* root = graph.find(graph.root);
    return root && root->type == "state_machine" ? Page::tr("states")
           : root && root->type == "jobs"        ? Page::tr("queue")
                                                 : graphKind(graph);
}

class Lister {
public:
    Lister(const Document& document, TestTally tally)
        : m_document(document), m_project(document.project()), m_tally(tally) {}

    std::vector<OutlineEntry> run() {
        for (const SectionWords& words : allSections()) {
            if (words.name == "attribute")
                addGroup(0, Page::tr("Vocabulary"), {"vocabulary"}, false);
            if (words.name == "brain")
                addBrains(words);
            else if (words.name == "graph")
                addUnusedGraphs(words);
            else if (words.name == "parameter")
                addParameters(words);
            else
                addSection(words);
            if (words.name == "scenario")
                addTests();
        }
        addGroup(0, Page::tr("Includes"), {"include"}, true);
        for (std::size_t file = 1; file < m_document.files().size(); ++file)
            addIncluded(file);
        addGroup(0, Page::tr("Settings"), {"project"}, true);
        markErrors();
        return std::move(m_list);
    }

private:
    void addGroup(int depth, const QString& title, Place place, bool startsOpen) {
        m_list.push_back({depth, title, {}, std::move(place), -1, true, startsOpen});
    }

    void add(int depth, const std::string& section, const std::string& name, int index, const QString& aside = {}) {
        m_list.push_back({depth, toQt(name), aside, {section, name}, index});
    }

    // What presets bring counts as the main file's.
    bool isMain(const std::string& section, int index) const {
        return index < 0 || m_document.fileOf(section, index) == 0;
    }

    void addBrains(const SectionWords& words) {
        addGroup(0, words.title, {words.name}, true);
        // Brains that tick the same graphs reach the same ones, and finding those means walking every node.
        std::map<std::vector<std::string>, std::vector<std::string>> reached;
        for (int i = 0; i < std::ssize(m_project.brains); ++i) {
            const Brain& brain = m_project.brains[i];
            const auto [graphs, isNew] = reached.try_emplace(brain.graphs);
            if (isNew)
                graphs->second = graphsOf(m_project, brain);
            m_usedGraphs.insert(graphs->second.begin(), graphs->second.end());
            if (!isMain("brain", i))
                continue;
            add(1, "brain", brain.name, i,
                brain.isDirector ? Page::tr("director")
                : brain.isTeam   ? Page::tr("team")
                                 : QString());
            for (const std::string& name : graphs->second)
                addGraph(2, indexOfNamed(m_project.graphs, name));
        }
    }

    void addGraph(int depth, int index) {
        const Graph& graph = m_project.graphs[index];
        add(depth, "graph", graph.name, index, shortKind(graph));
    }

    void addUnusedGraphs(const SectionWords& words) {
        const std::size_t before = m_list.size();
        for (int i = 0; i < std::ssize(m_project.graphs); ++i) {
            if (m_usedGraphs.contains(m_project.graphs[i].name) || !isMain("graph", i))
                continue;
            if (m_list.size() == before)
                addGroup(0, words.title, {words.name}, true);
            addGraph(1, i);
        }
    }

    void addTests() {
        if (std::ranges::all_of(m_project.scenarios, [](const Scenario& each) { return each.tests.empty(); }))
            return;
        addGroup(0,
                 m_tally.all == 0 ? Page::tr("Tests not run")
                                  : Page::tr("Tests %1 of %2 pass").arg(m_tally.passed).arg(m_tally.all),
                 {testsSection}, true);
    }

    void addParameters(const SectionWords& words) {
        addGroup(0, words.title, {words.name}, false);
        for (const Parameter* parameter : parametersInOrder(m_document.resolved().parameters))
            if (const int index = indexOfNamed(m_project.parameters, parameter->name); isMain("parameter", index))
                add(1, "parameter", parameter->name, index,
                    parameter->value.isNumber() ? shortNumber(parameter->value.asNumber())
                                                : toQt(settingText(parameter->value)).left(8));
    }

    void addSection(const SectionWords& words) {
        constexpr std::size_t mostKindsInView = 4;
        const std::string& section = words.name;
        const std::vector<std::string> names = namesIn(m_project, section);
        const int depth = isVocabulary(section) ? 1 : 0;
        addGroup(depth, words.title, {section},
                 section == "scenario" || section == "assessment" ||
                     (section == "kind" && names.size() <= mostKindsInView));
        for (int i = 0; i < std::ssize(names); ++i)
            if (isMain(section, i))
                add(depth + 1, section, names[i], i, asideOf(section, i));
        if (section == "assessment")
            for (const Assessment& assessment : m_document.resolved().assessments)
                if (!findNamed(m_project.assessments, assessment.name))
                    add(1, section, assessment.name, -1, Page::tr("helper"));
    }

    QString asideOf(const std::string& section, int index) const {
        if (section == "variable" && m_project.variables[index].scope != "agent")
            return toQt(m_project.variables[index].scope).left(8);
        if (section == "assessment" && m_project.assessments[index].preset != m_project.assessments[index].name)
            return toQt(m_project.assessments[index].preset).left(12);
        return {};
    }

    void addIncluded(std::size_t file) {
        const std::string& shown = m_document.files()[file].shown;
        const std::string prefix = m_document.files()[file].space + '_';
        addGroup(0, toQt(shown), {"file", shown}, true);
        for (const SectionWords& words : allSections()) {
            const std::vector<std::string> names = namesIn(m_project, words.name);
            for (int i = 0; i < std::ssize(names); ++i) {
                if (m_document.fileOf(words.name, i) != file)
                    continue;
                add(1, words.name, names[i], i, words.one.size() > 9 ? words.one.left(6) + '.' : words.one);
                // The namespace would take all the room.
                if (names[i].starts_with(prefix))
                    m_list.back().text = toQt(names[i].substr(prefix.size()));
            }
        }
    }

    void markErrors() {
        std::set<std::pair<std::string, std::string>> wrong;
        for (const Diagnostic& problem : m_document.problems().list()) {
            if (problem.severity != Severity::error)
                continue;
            const Place place = inspectedPlace(problem.place);
            wrong.emplace(place.section, place.section == "include" ? "" : place.item);
        }
        std::vector<OutlineEntry*> path;
        for (OutlineEntry& entry : m_list) {
            path.resize(entry.depth);
            entry.hasError = entry.place.section == testsSection
                                 ? m_tally.passed < m_tally.all
                                 : wrong.contains({entry.place.section, entry.place.item});
            for (OutlineEntry* above : path)
                above->hasError = above->hasError || (above->isGroup && entry.hasError);
            path.push_back(&entry);
        }
    }

    const Document& m_document;
    const Project& m_project;
    TestTally m_tally;
    std::vector<OutlineEntry> m_list;
    std::set<std::string> m_usedGraphs;
};

} // namespace

std::vector<OutlineEntry> outlineOf(const Document& document, TestTally tally) {
    return Lister(document, tally).run();
}

} // namespace nerve::ui
