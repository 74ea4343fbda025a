// Builds the rows that the inspector shows for a selection.
#pragma once

#include "widgets/document/list_edits.h"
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
    Row& heading(const QString& text);
    // Nothing for an empty text.
    void note(const QString& text);
    Row& field(Row::Kind kind, std::string key, const QString& title, const std::string& value, Edit edit);
    Row& button(std::string key, const QString& title, std::function<Command(const Project&)> edit);
    Row& link(const QString& title, const Place& target);
    // A button that does something other than one edit, such as opening a dialog.
    Row& trigger(std::string key, const QString& title, std::function<void()> run);
    // A small button at the end of the row that was added last.
    Row& tool(std::string key, const QString& icon, const QString& title, std::function<Command(const Project&)> edit);
    // Gives that row the tools `key`.up, .down and .remove. `edit` makes the command of each; see editList().
    void entryTools(const std::string& key, std::size_t index, std::size_t count,
                    const std::function<Command(const Project&, ListEdit)>& edit);
    // Renames the declaration and every reference to it, and keeps it selected.
    Row& nameField(const Place& declaration, const std::string& name, std::string key = "name");
    // A note for each field of a record that this version does not understand.
    void kept(const Json& unknown);
    // Makes a button go to that place once it has done its work.
    void thenSelect(Row& row, const Place& target) const;

    // Gives each problem within `scope` to the row for its place; those that no row shows go below the title.
    std::vector<Row> finish(const Place& scope);

private:
    Workspace& m_workspace;
    std::vector<Row> m_rows;
};

// A problem's place as the inspector has it: a brain test, for one, is a section there.
Place inspectedPlace(Place place);
// Renames it everywhere; what is selected, open and played stays so. Gives the reason for a refusal.
QString renameAndFollow(Workspace& workspace, const Place& declaration, const std::string& name);
// Whether the row is where a problem at that place belongs.
bool showsPlace(const Row& row, const Place& place);
// Makes the row refuse any other text.
void acceptOnlyNumbers(Row& row, bool whole, bool orNothing);
// Of a text that such a row has accepted.
std::optional<int> wholeFromText(const std::string& text);
QStringList toQtList(const std::vector<std::string>& names);

// Adds nothing if the project has no such scenario. Without a name, it lists them all.
void describeScenario(Page& page, const Place& place);

// The page for any place; for one that names nothing, the project's.
std::vector<Row> rowsFor(Workspace& workspace, const Place& place);

} // namespace nerve::ui
