// The inspector's pages that list the declarations of one section, and the words for each section.
#include "core/base/text.h"
#include "core/presets/presets.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {
namespace {

void addSandboxChoice(Page& page, const std::string& section) {
    const QStringList names = toQtList(undeclaredOfSandbox(page.project(), section));
    if (names.isEmpty())
        return;
    Row& row = page.field(Row::Kind::option, "sandbox", Page::tr("Declare one that the sandbox understands"), {},
                          [section](const Project& project, const std::string& name) {
                              return declareFromSandbox(project, section, name);
                          });
    row.options = names;
    row.placeholder = Page::tr("Choose…");
    addSandboxButton(page);
}

void addPresetChoice(Page& page) {
    Row& row = page.field(Row::Kind::option, "preset.add", Page::tr("New assessment from a preset"), {}, {});
    row.options = presetNames();
    row.placeholder = Page::tr("Choose…");
    row.apply = [workspace = &page.workspace()](const QString& preset) {
        addAndName(*workspace, addAssessment(workspace->project(), preset.toStdString()));
        return QString();
    };
}

void addPresetVariables(Page& page) {
    for (const Variable& variable : page.resolved().variables) {
        if (findNamed(page.project().variables, variable.name))
            continue;
        page.heading(toQt(variable.name));
        page.note(Page::tr("Declared by a preset: %1, at first %2.")
                      .arg(toQt(variable.type), toQt(settingText(variable.initial))));
        page.note(toQt(variable.help));
        page.note(page.membersOf(variable.type).join(", "));
    }
}

} // namespace

std::span<const SectionWords> allSections() {
    static const SectionWords all[] = {
        {"brain", "newBrain", Page::tr("Brains"), Page::tr("brain"), Page::tr("New brain"),
         Page::tr("A brain is senses, and the graphs that decide on what they tell.")},
        {"graph", "newTree", Page::tr("Unused graphs"), Page::tr("graph"), Page::tr("New tree")},
        {"kind", "newKind", Page::tr("Agent kinds"), Page::tr("kind"), Page::tr("New kind"),
         Page::tr("A kind is a brain with starting facts and parameters. Scenarios place agents of a kind.")},
        {"scenario", "newScenario", Page::tr("Scenarios"), Page::tr("scenario"), Page::tr("New scenario")},
        {"team", "newTeam", Page::tr("Teams"), Page::tr("team"), Page::tr("New team"),
         Page::tr("An agent's team decides whom it takes for friends and for hostiles.")},
        {"assessment", "newAssessment", Page::tr("Assessments"), Page::tr("assessment"), Page::tr("New assessment"),
         Page::tr("Each scores props or places, for the brains that keep it.")},
        {"parameter", "newParameter", Page::tr("Parameters"), Page::tr("parameter"), Page::tr("New parameter"),
         Page::tr("Tuning values that every expression can use.")},
        {"variable", "newVariable", Page::tr("Variables"), Page::tr("variable"), Page::tr("New variable"),
         Page::tr("Every graph can read them, and a Set node writes them. An agent has its own, or shares one with "
                  "its team or the world.")},
        {"team value", "newTeamValue", Page::tr("Team values"), Page::tr("team value"), Page::tr("New team value"),
         Page::tr("Each is a number over a team's living members, which they all can read.")},
        {"consideration", "newConsideration", Page::tr("Considerations"), Page::tr("consideration"),
         Page::tr("New shared consideration"), Page::tr("Any choice can have one of these through a Use node.")},
        {"slot", "newSlot", Page::tr("Slots"), Page::tr("slot"), Page::tr("New slot"),
         Page::tr("A Slot node runs the graph that the agent's kind, or the game, binds.")},
        {"test", "newBrainTest", Page::tr("Brain tests"), Page::tr("test"), Page::tr("New brain test"),
         Page::tr("Each plays the game for one agent, without a map, and says what its brain must do.")},
        {"attribute", "newAttribute", Page::tr("Attributes"), Page::tr("attribute"), Page::tr("New attribute"),
         Page::tr("Facts that the game keeps about each agent, such as its health.")},
        {"action", "newAction", Page::tr("Actions"), Page::tr("action"), Page::tr("New action"),
         Page::tr("What an Action node can ask the game to do.")},
        {"query", "newQuery", Page::tr("Queries"), Page::tr("query"), Page::tr("New query"),
         Page::tr("What an expression can ask the game.")},
        {"event", "newEvent", Page::tr("Events"), Page::tr("event"), Page::tr("New event"),
         Page::tr("An Emit node or the game sends one, and it arrives at the next tick.")},
        {"job", "newJob", Page::tr("Jobs"), Page::tr("job"), Page::tr("New job"),
         Page::tr("A Post job node, a Next job node or the game puts one in an agent's queue. A Job node below the "
                  "agent's Job queue says how it is done.")},
        {"mark", "newMark", Page::tr("Marks"), Page::tr("mark"), Page::tr("New mark"),
         Page::tr("What graphs can note on a prop, such as that it was searched.")},
        {"enumeration", "newEnumeration", Page::tr("Enumerations"), Page::tr("enumeration"),
         Page::tr("New enumeration"), Page::tr("Types whose values are names, such as moods or weapons.")}};
    return all;
}

const SectionWords* wordsFor(std::string_view section) {
    const std::span<const SectionWords> all = allSections();
    return findNamed(all, section);
}

bool isVocabulary(std::string_view section) {
    const SectionWords* words = wordsFor(section);
    return words && words >= wordsFor("attribute");
}

void addAndName(Workspace& workspace, Addition addition) {
    if (addition.command.steps.empty())
        return;
    workspace.document().apply(std::move(addition.command));
    workspace.selection().select(addition.place.at("name"));
}

void addNew(Workspace& workspace, const std::string& section) {
    const Place& selected = workspace.selection().place();
    const std::vector<SourceFile>& files = workspace.document().files();
    std::size_t home = 0;
    // A file with a namespace keeps its tests to itself, where they could not be opened.
    for (std::size_t file = 1; file < files.size(); ++file)
        if (selected.section == "file" && selected.item == files[file].shown &&
            (section != "test" || files[file].space.empty()))
            home = file;
    addAndName(workspace, addDeclaration(workspace.document(), section, home));
}

QStringList presetNames() {
    QStringList names;
    for (const Project& preset : presets())
        if (!preset.assessments.empty())
            names << toQt(preset.name);
    return names;
}

void addNewButton(Page& page, const std::string& section) {
    page.trigger(section + ".add", wordsFor(section)->adding,
                 [workspace = &page.workspace(), section] { addNew(*workspace, section); });
}

void addSandboxButton(Page& page) {
    if (!declareSandbox(page.project()).steps.empty())
        page.button("sandbox.add", Page::tr("Declare the sandbox"), declareSandbox).help =
            Page::tr("All that it knows: health, speed, weapons, walking, attacking, fleeing and the rest.");
}

void describeList(Page& page, const std::string& section) {
    // An import can bring a thousand kinds, and rows for them all would make every edit slow.
    constexpr std::size_t mostListed = 50;
    const SectionWords& words = *wordsFor(section);
    page.title(words.title, words.about);
    addNewButton(page, section);
    addSandboxChoice(page, section);
    if (section == "assessment")
        addPresetChoice(page);
    const std::vector<std::string> names = namesIn(page.project(), section);
    for (std::size_t i = 0; i < std::min(names.size(), mostListed); ++i) {
        page.link(toQt(names[i]), {section, names[i]});
        page.entryTools(section + std::to_string(i + 1), i, names.size(),
                        [document = &page.workspace().document(), section, i](const Project& project, ListEdit edit) {
                            return edit == ListEdit::remove ? removeDeclaration(project, section, i)
                                                            : moveDeclaration(*document, section, i, edit);
                        });
    }
    if (names.size() > mostListed)
        page.note(Page::tr("and %1 more, which the outline lists").arg(names.size() - mostListed));
    if (section == "variable")
        addPresetVariables(page);
}

} // namespace nerve::ui
