// Builds the rows that the inspector shows for a selection.
#pragma once

#include "widgets/document/command.h"
#include "widgets/inspector/row.h"

#include <QCoreApplication>

namespace nerve::ui {

class Workspace;

class Page {
    Q_DECLARE_TR_FUNCTIONS(Page)
public:
    // Makes the command for what the user entered, against the project as it then is.
    using Edit = std::function<Command(const Project& project, const std::string& value)>;

    explicit Page(Workspace& workspace) : m_workspace(workspace) {}

    Workspace& workspace() const { return m_workspace; }
    const Project& project() const;
    // See Document::resolved().
    const Project& resolved() const;
    // The values of a bool or an enumeration; none for another type.
    QStringList membersOf(const std::string& type) const;
    // The types that a variable or a field can have.
    QStringList typeNames() const;

    // A Row::apply that carries out the edit.
    std::function<QString(const QString&)> applying(Edit edit) const;

    // The rows that these give back are good until the next is added.
    void title(const QString& text, const QString& subtitle);
    void heading(const QString& text);
    // Nothing for an empty text.
    void note(const QString& text);
    Row& field(Row::Kind kind, std::string key, const QString& title, const std::string& value, Edit edit);
    Row& button(std::string key, const QString& title, std::function<Command(const Project&)> edit);
    Row& link(const QString& title, const Place& target);

    // Gives each problem within `scope` to the row for its place; those that no row shows go below the title.
    std::vector<Row> finish(const Place& scope);

private:
    Workspace& m_workspace;
    std::vector<Row> m_rows;
};

// Whether the row is where a problem at that place belongs.
bool showsPlace(const Row& row, const Place& place);
// Makes the row refuse any other text.
void acceptOnlyNumbers(Row& row, bool whole, bool orNothing);
// Of a text that such a row has accepted.
std::optional<int> wholeFromText(const std::string& text);
QStringList toQtList(const std::vector<std::string>& names);

// The fields of a node's own settings, or of those that every node of its role has.
void addSettings(Page& page, const Graph& graph, const Node& node, bool common);

// The list of a director's insights, for the brain of that index.
void addInsights(Page& page, int brain);

// Each adds nothing if the project has no such thing.
void describeNode(Page& page, const Place& place);
void describeGraph(Page& page, const Place& place);
void describeParameters(Page& page, const Place& place);
void describeAssessment(Page& page, const Place& place);
void describeAssessments(Page& page);
void describeKinds(Page& page);
void describeBrain(Page& page, const Place& place);
void describeKind(Page& page, const Place& place);
void describeScenario(Page& page, const Place& place);
void describeVocabulary(Page& page);
void describeAction(Page& page, const Place& place);
void describeQuery(Page& page, const Place& place);
void describeMarks(Page& page);
void describeSlots(Page& page);
void describeIncludes(Page& page);
void describeFile(Page& page, const Place& place);
void describeVariables(Page& page);
void describeEvents(Page& page);
void describeJobs(Page& page);
void describeGraphPorts(Page& page, const Place& place);

// The page for any place; for one that names nothing, the project's.
std::vector<Row> rowsFor(Workspace& workspace, const Place& place);

} // namespace nerve::ui
