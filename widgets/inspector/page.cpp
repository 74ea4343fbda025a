#include "widgets/inspector/page.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/list_edits.h"
#include "widgets/document/rename_edits.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/plain_text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace nerve::ui {
namespace {

bool isWithin(const Place& place, const Place& scope) {
    return place.section == scope.section && (scope.item.empty() || place.item == scope.item) &&
           (scope.part.empty() || (place.part == scope.part && place.partId == scope.partId));
}

// The page of the one thing that the place names.
void describeOne(Page& page, const Place& place) {
    static const std::map<std::string_view, void (*)(Page&, const Place&)> pages{
        {"action", describeAction},
        {"assessment", describeAssessment},
        {"attribute", describeAttribute},
        {"brain", describeBrain},
        {"consideration", describeConsideration},
        {"enumeration", describeEnumeration},
        {"event", describeEvent},
        {"file", describeFile},
        {"graph", describeGraph},
        {"job", describeJob},
        {"kind", describeKind},
        {"mark", describeMark},
        {"parameter", describeParameter},
        {"query", describeQuery},
        {"scenario", describeScenario},
        {"slot", describeSlot},
        {"team", describeTeam},
        {"team value", describeTeamValue},
        {"test", describeBrainTest},
        {"variable", describeVariable}};
    if (const auto found = pages.find(place.section); found != pages.end())
        found->second(page, place);
}

// Below the title, since an edit reaches every project that includes the file.
void noteIncludedFile(const Document& document, const Place& place, std::vector<Row>& rows) {
    if (document.files().size() < 2 || !wordsFor(place.section))
        return;
    const std::vector<std::string> names = namesIn(document.project(), place.section);
    const auto found = std::ranges::find(names, place.item);
    const std::size_t file = found == names.end() ? 0 : document.fileOf(place.section, found - names.begin());
    if (file != 0)
        rows.insert(rows.begin() + (rows.size() > 1 && rows[1].kind == Row::Kind::note ? 2 : 1),
                    {Row::Kind::note, "includedFrom",
                     Page::tr("In %1. An edit changes it for all who include that file.")
                         .arg(toQt(document.files()[file].shown))});
}

// The page of a whole section.
void describeAll(Page& page, const std::string& section) {
    if (section == "project")
        describeSettings(page);
    else if (section == "vocabulary")
        describeVocabulary(page);
    else if (section == "include")
        describeIncludes(page);
    else if (section == "parameter")
        describeParameters(page);
    else if (section == "scenario")
        describeScenario(page, {section});
    else if (section != "graph" && wordsFor(section))
        describeList(page, section);
}

} // namespace

QString renameAndFollow(Workspace& workspace, const Place& declaration, const std::string& name) {
    const bool isPart = !declaration.part.empty();
    const std::string& old = isPart ? declaration.partId : declaration.item;
    if (name == old)
        return {};
    Renaming renaming = renameEverywhere(workspace.document(), declaration, name);
    if (!renaming.refusal.isEmpty())
        return renaming.refusal;
    Selection& selection = workspace.selection();
    Place selected = inspectedPlace(selection.place()).at({});
    const bool isSelected = isWithin(selected, declaration);
    const bool isShown = declaration.section == "graph" && !isPart && selection.graph() == old;
    const bool isPlayed =
        declaration.section == "scenario" && workspace.playhead().setup().scenario == declaration.item;
    workspace.document().apply(std::move(renaming.command));
    const std::string& given = isPart ? renaming.place.partId : renaming.place.item;
    if (isShown)
        selection.openGraph(given);
    if (isPlayed && declaration.part == "agent" && selection.agent() == old)
        selection.selectAgent(given);
    if (isSelected) {
        (isPart ? selected.partId : selected.item) = given;
        selection.select(selected);
    }
    return {};
}

const Project& Page::project() const {
    return m_workspace.project();
}

const Project& Page::resolved() const {
    return m_workspace.document().resolved();
}

QStringList Page::membersOf(const std::string& type) const {
    if (type == "bool")
        return {"false", "true"};
    if (type == "Event")
        return toQtList(namesOf(project().vocabulary.events));
    if (type == "Job")
        return toQtList(namesOf(project().vocabulary.jobs));
    if (type == "Team")
        return toQtList(namesOf(project().teams));
    if (type == "Faction")
        return {"friend", "enemy", "neutral"};
    const Enumeration* enumeration = findNamed(resolved().vocabulary.enumerations, type);
    return enumeration ? toQtList(enumeration->members) : QStringList();
}

QStringList Page::typeNames() const {
    QStringList names{"number", "bool", "vector", "entity"};
    for (const Enumeration& enumeration : resolved().vocabulary.enumerations)
        names << toQt(enumeration.name) << toQt("set of " + enumeration.name);
    names << "Team"
          << "Faction"
          << "Event";
    if (!project().vocabulary.jobs.empty())
        names << "Job";
    return names;
}

void Page::title(const QString& text, const QString& subtitle) {
    m_rows.push_back({Row::Kind::title, "title", text});
    note(subtitle);
}

Row& Page::heading(const QString& text) {
    return m_rows.emplace_back(Row{Row::Kind::heading, "heading", text});
}

void Page::note(const QString& text) {
    if (!text.isEmpty())
        m_rows.push_back({Row::Kind::note, "note", text});
}

std::function<QString(const QString&)> Page::applying(Edit edit) const {
    return [workspace = &m_workspace, edit = std::move(edit)](const QString& entered) {
        workspace->document().apply(edit(workspace->project(), entered.toStdString()));
        return QString();
    };
}

Row& Page::field(Row::Kind kind, std::string key, const QString& title, const std::string& value, Edit edit) {
    Row& row = m_rows.emplace_back(Row{kind, std::move(key), title, toQt(value)});
    row.apply = applying(std::move(edit));
    return row;
}

Row& Page::button(std::string key, const QString& title, std::function<Command(const Project&)> edit) {
    return trigger(std::move(key), title, [workspace = &m_workspace, edit = std::move(edit)] {
        workspace->document().apply(edit(workspace->project()));
    });
}

Row& Page::link(const QString& title, const Place& target) {
    return trigger("to " + describe(target), title,
                   [workspace = &m_workspace, target] { workspace->selection().select(target); });
}

Row& Page::trigger(std::string key, const QString& title, std::function<void()> run) {
    Row& row = m_rows.emplace_back(Row{Row::Kind::link, std::move(key), title});
    if (row.key.ends_with(".add"))
        row.icon = "add";
    row.apply = [run = std::move(run)](const QString&) {
        run();
        return QString();
    };
    return row;
}

Row& Page::tool(std::string key, const QString& icon, const QString& title,
                std::function<Command(const Project&)> edit) {
    Row& row = button(std::move(key), title, std::move(edit));
    row.kind = Row::Kind::tool;
    row.icon = icon;
    return row;
}

void Page::entryTools(const std::string& key, std::size_t index, std::size_t count,
                      const std::function<Command(const Project&, ListEdit)>& edit) {
    const auto add = [&](const char* suffix, const char* icon, const QString& title, ListEdit what, bool isEnabled) {
        tool(key + suffix, icon, title, [edit, what, isEnabled](const Project& now) {
            Command command = isEnabled ? edit(now, what) : Command();
            command.mergeKey.clear();
            return command;
        }).isEnabled = isEnabled;
    };
    if (count > 1) {
        add(".up", "earlier", tr("Move up"), ListEdit::up, index > 0);
        add(".down", "later", tr("Move down"), ListEdit::down, index + 1 < count);
    }
    add(".remove", "delete", tr("Remove"), ListEdit::remove, true);
}

Row& Page::nameField(const Place& declaration, const std::string& name, std::string key) {
    Row& row = m_rows.emplace_back(Row{Row::Kind::code, std::move(key), tr("Name"), toQt(name)});
    row.label = Row::Label::beside;
    row.help = tr("Press Enter to rename it. Whatever refers to it follows.");
    row.place = declaration.at("name");
    row.waitsForEnter = true;
    row.apply = [workspace = &m_workspace, declaration](const QString& text) {
        return renameAndFollow(*workspace, declaration, text.trimmed().toStdString());
    };
    return row;
}

void Page::kept(const Json& unknown) {
    constexpr int longest = 200;
    for (const std::string& key : unknown.keys()) {
        const QString value = toQt(writeJsonLine(unknown[key]));
        note(tr("Kept from the file: %1 = %2")
                 .arg(toQt(key), value.size() > longest ? value.left(longest) + "…" : value));
    }
}

void Page::thenSelect(Row& row, const Place& target) const {
    row.apply = [apply = row.apply, workspace = &m_workspace, target](const QString& value) {
        QString refusal = apply(value);
        if (refusal.isEmpty())
            workspace->selection().select(target);
        return refusal;
    };
}

std::vector<Row> Page::finish(const Place& scope) {
    constexpr std::size_t mostListed = 6;
    if (m_rows.empty())
        return {};
    Row rest{Row::Kind::problem, "problems"};
    for (const Diagnostic& problem : m_workspace.document().problems().list()) {
        const auto row = std::find_if(m_rows.begin(), m_rows.end(),
                                      [&](const Row& candidate) { return showsPlace(candidate, problem.place); });
        if (row != m_rows.end()) {
            row->problems.push_back(problem);
        } else if (const Place place = inspectedPlace(problem.place);
                   isWithin(place, scope) && rest.problems.size() < mostListed) {
            const Place inner = scope.part.empty() ? place : Place();
            const std::string where =
                describe(Place{{}, scope.item.empty() ? place.item : "", inner.part, inner.partId, place.field});
            rest.problems.push_back(
                {problem.severity, where.empty() ? problem.message : where + ": " + problem.message});
        }
    }
    if (!rest.problems.empty())
        m_rows.insert(
            std::find_if(m_rows.begin() + 1, m_rows.end(), [](const Row& row) { return row.kind != Row::Kind::note; }),
            std::move(rest));
    return std::move(m_rows);
}

Place inspectedPlace(Place place) {
    if (place.section.empty() && place.part == "test") {
        place.section = std::exchange(place.part, {});
        place.item = std::exchange(place.partId, {});
    } else if (place.section == "consideration") {
        place.part.clear();
        place.partId.clear();
    } else if (place.section == "distance" || place.section == "takeover" || place.section == "up") {
        place.field = std::exchange(place.section, "project");
    }
    return place;
}

bool showsPlace(const Row& row, const Place& place) {
    if (!row.place || (!place.field.empty() && row.place->field != place.field))
        return false;
    const Place own = inspectedPlace(*row.place);
    const Place other = inspectedPlace(place);
    return isWithin(other, own) && other.part == own.part && other.field == own.field;
}

void acceptOnlyNumbers(Row& row, bool whole, bool orNothing) {
    row.apply = [apply = row.apply, whole, orNothing](const QString& text) {
        const std::optional<double> parsed = parseNumber(text.trimmed().toStdString());
        if ((parsed && std::abs(*parsed) <= 1e9 && (!whole || *parsed == std::round(*parsed))) ||
            (orNothing && text.trimmed().isEmpty()))
            return apply(text);
        return whole ? Page::tr("Enter a whole number.") : Page::tr("Enter a number.");
    };
}

std::optional<int> wholeFromText(const std::string& text) {
    const std::optional<double> parsed = parseNumber(trim(text));
    return parsed ? std::optional(static_cast<int>(*parsed)) : std::nullopt;
}

QStringList toQtList(const std::vector<std::string>& names) {
    QStringList list;
    for (const std::string& name : names)
        list << toQt(name);
    return list;
}

std::vector<Row> rowsFor(Workspace& workspace, const Place& selected) {
    const Place place = inspectedPlace(selected);
    Page page(workspace);
    const bool isNode = place.section == "graph" && place.part == "node";
    if (isNode)
        describeNode(page, place);
    else if (place.section == "graph" && (place.part == "port" || place.part == "variable"))
        describeGraphPorts(page, place);
    else if (!place.item.empty())
        describeOne(page, place);
    if (std::vector<Row> rows =
            page.finish(isNode || place.section == "scenario" ? place : Place{place.section, place.item});
        !rows.empty()) {
        noteIncludedFile(workspace.document(), place, rows);
        return rows;
    }
    describeAll(page, place.section);
    if (std::vector<Row> rows = page.finish({place.section}); !rows.empty())
        return rows;
    describeOverview(page);
    return page.finish({});
}

} // namespace nerve::ui
