// The inspector's pages for an agent kind, and for a slot that kinds fill.
#include "core/presets/kinds.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/form.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/sections.h"

#include <set>

namespace nerve::ui {
namespace {

// Every kind but this one and those that descend from it.
QStringList possibleParents(const std::vector<Kind>& kinds, const Kind& kind) {
    std::multimap<std::string_view, std::string_view> children;
    for (const Kind& each : kinds)
        children.emplace(each.extends, each.name);
    std::set<std::string_view> family;
    for (std::vector<std::string_view> waiting{kind.name}; !waiting.empty();) {
        const std::string_view name = *family.insert(waiting.back()).first;
        waiting.pop_back();
        while (const auto child = children.extract(name))
            waiting.push_back(child.mapped());
    }
    QStringList names;
    for (const Kind& each : kinds)
        if (!family.contains(each.name))
            names << toQt(each.name);
    return names;
}

// A new kind borrows the project's first brain, which would hide that of the parent who is chosen next.
bool isFresh(const Project& project, const Kind& kind) {
    return !project.brains.empty() && kind == Kind{.name = kind.name, .brain = project.brains.front().name};
}

void addParentChoice(const Form<Kind>& form) {
    const Project& project = form.page.project();
    Names withBrains;
    for (const Kind& each : form.page.resolved().kinds)
        if (!each.brain.empty())
            withBrains.push_back(each.name);
    Row& row = form.edit(Row::Kind::option, "extends", Page::tr("Extends"), form->extends,
                         [withBrains, fresh = isFresh(project, form.held.now)](Kind& kind, const std::string& parent) {
                             kind.extends = parent;
                             if (fresh && std::ranges::count(withBrains, parent) > 0)
                                 kind.brain.clear();
                         });
    row.options = QStringList{QString()} + possibleParents(project.kinds, form.held.now);
    row.placeholder = Page::tr("none");
    row.help = Page::tr("The kind that supplies whatever is left empty here.");
}

void addSlots(const Form<Kind>& form, const ValueRows& values, const Kind& parent) {
    const Project& project = form.page.project();
    const Held<Json> bound = form[&Kind::boundGraphs];
    Names names = namesOf(project.graphSlots);
    for (const std::string& key : bound.now.keys())
        if (!findNamed(project.graphSlots, key))
            names.push_back(key);
    if (!names.empty())
        form.page.heading(Page::tr("Slots"));
    for (const std::string& name : names) {
        const std::string field = "slots." + name;
        Row& row = form.row(Row::Kind::option, field, toQt(name), settingText(bound.now[name]),
                            [name, reach = bound.reach, old = bound.now](Command& command, const std::string& graph) {
                                Json changed = old;
                                setOrErase(changed, name, graph.empty() ? Json() : Json(graph));
                                command.replace(reach, std::move(changed));
                            });
        row.label = Row::Label::beside;
        row.options = QStringList{QString()} + toQtList(namesOf(project.graphs));
        const GraphSlot* slot = findNamed(project.graphSlots, name);
        row.help = slot ? toQt(slot->help) : QString();
        row.placeholder = parent.boundGraphs.find(name)
                              ? describeInherited(parent.boundGraphs[name], values.giver(field))
                          : slot && !slot->initial.empty() ? Page::tr("%1, the default").arg(toQt(slot->initial))
                                                           : Page::tr("empty");
    }
}

// Every attribute has a field. Built-in facts and variables are seldom set, so they get one on demand.
void addFacts(const Form<Kind>& form, const ValueRows& values, const Kind& parent) {
    Page& page = form.page;
    page.heading(Page::tr("Facts"));
    if (page.project().vocabulary.attributes.empty())
        addSandboxButton(page);
    std::vector<Declared> rare = builtInFacts();
    for (Declared& variable : declaredVariables(page))
        rare.push_back(std::move(variable));
    form.facts(form[&Kind::facts], values, parent.facts, rare);
    addNewButton(page, "attribute");
}

void addChildren(Page& page, const Kind& kind) {
    page.heading(Page::tr("Extended by"));
    for (const Kind& child : page.project().kinds)
        if (child.extends == kind.name)
            page.link(toQt(child.name), {"kind", child.name});
    page.trigger("child.add", Page::tr("New kind that extends it"), [workspace = &page.workspace(), name = kind.name] {
        addAndName(*workspace, extendKind(workspace->project(), name));
    });
}

} // namespace

void describeKind(Page& page, const Place& place) {
    const std::vector<Kind>& kinds = page.project().kinds;
    const auto opened =
        openForm(page, wholeProject(page)[&Project::kinds], place, Page::tr("agent kind"), Change::Kind::agentKind);
    if (!opened)
        return;
    const Form<Kind>& form = *opened;
    const Kind* written = findNamed(kinds, form->extends);
    const Kind* resolved = written ? findNamed(page.resolved().kinds, form->extends) : nullptr;
    const Kind parent = resolved ? *resolved : Kind();
    const ValueRows values{page, form.place, {}, [&](const std::string& field) {
                               const Kind* giver = written ? giverOf(kinds, *written, field) : nullptr;
                               return giver ? giver->name : std::string();
                           }};
    form.option("brain", Page::tr("Brain"), form[&Kind::brain], toQtList(namesOf(page.project().brains)),
                parent.brain.empty() ? Page::tr("none") : describeInherited(parent.brain, values.giver("brain")))
        .help = Page::tr("Without one it is only perceived, as an item is.");
    addParentChoice(form);
    if (written)
        page.link(Page::tr("Open %1").arg(toQt(written->name)), {"kind", written->name});
    form.number("prop_capacity", Page::tr("Prop capacity"), form[&Kind::propCapacity],
                parent.propCapacity ? describeInherited(*parent.propCapacity, values.giver("prop_capacity"))
                                    : Page::tr("the default"))
        .help = Page::tr("How many others it can keep in mind.");
    form.notes();
    addSlots(form, values, parent);
    addFacts(form, values, parent);
    form.overrides(form[&Kind::parameters], values, parent.parameters);
    addChildren(page, form.held.now);
}

void describeSlot(Page& page, const Place& place) {
    const auto form = openForm(page, wholeProject(page)[&Project::graphSlots], place, Page::tr("slot"));
    if (!form)
        return;
    const Names graphs = namesOf(page.project().graphs);
    form->option("default", Page::tr("Default"), (*form)[&GraphSlot::initial], toQtList(graphs), Page::tr("empty"))
        .help = Page::tr("A Slot node is skipped while its slot is empty.");
    form->notes();
    form->choices("graphs", Page::tr("The game may also bind"), (*form)[&GraphSlot::graphs], graphs);
    for (const Kind& kind : page.project().kinds)
        if (const Json* bound = kind.boundGraphs.find(place.item))
            page.link(Page::tr("%1 binds %2").arg(toQt(kind.name), toQt(settingText(*bound))),
                      Place{"kind", kind.name}.at("slots." + place.item));
}

} // namespace nerve::ui
