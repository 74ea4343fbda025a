// The inspector's pages for an agent kind, and for the slots that kinds fill.
#include "core/presets/kinds.h"
#include "widgets/inspector/list_form.h"
#include "widgets/inspector/record_fields.h"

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
    QStringList names{QString()};
    for (const Kind& each : kinds)
        if (!family.contains(each.name))
            names << toQt(each.name);
    return names;
}

void addSlots(const Fields<Kind>& fields, const Kind& kind, const Kind& parent) {
    const Project& project = fields.page.project();
    std::vector<std::string> names = namesOf(project.graphSlots);
    for (const std::string& key : kind.boundGraphs.keys())
        if (!findNamed(project.graphSlots, key))
            names.push_back(key);
    if (!names.empty())
        fields.page.heading(Page::tr("Slots"));
    for (const std::string& name : names) {
        const std::string field = "slots." + name;
        Row& row = fields.add(Row::Kind::option, field, toQt(name), settingText(kind.boundGraphs[name]),
                              [name](Kind& changed, const std::string& graph) {
                                  setOrErase(changed.boundGraphs, name, graph.empty() ? Json() : Json(graph));
                              });
        row.options = QStringList{QString()} + toQtList(namesOf(project.graphs));
        const GraphSlot* slot = findNamed(project.graphSlots, name);
        row.help = slot ? toQt(slot->help) : QString();
        row.placeholder = parent.boundGraphs.find(name)    ? fields.inheritedText(field, parent.boundGraphs[name])
                          : slot && !slot->initial.empty() ? Page::tr("%1, the default").arg(toQt(slot->initial))
                                                           : Page::tr("empty");
    }
}

void addChildren(Page& page, const Kind& kind) {
    bool any = false;
    for (const Kind& child : page.project().kinds) {
        if (child.extends != kind.name)
            continue;
        if (!std::exchange(any, true))
            page.heading(Page::tr("Extended by"));
        page.link(toQt(child.name), {"kind", child.name});
    }
}

// A field for each, and an empty one that adds another.
void addSlotGraphs(const ListForm<GraphSlot>& form, std::size_t index, const QStringList& options) {
    const std::vector<std::string>& graphs = form.entries[index].graphs;
    for (std::size_t i = 0; i <= graphs.size(); ++i) {
        const bool isNew = i == graphs.size();
        const std::string field = "graphs" + std::to_string(i + 1);
        Row& row = form.add(index, Row::Kind::option, field.c_str(),
                            i == 0 ? Page::tr("The game may also bind") : Page::tr("or"),
                            isNew ? std::string() : graphs[i], [i](GraphSlot& slot, const std::string& graph) {
                                slot.graphs.resize(std::max(slot.graphs.size(), i + 1));
                                slot.graphs[i] = graph;
                                std::erase(slot.graphs, std::string());
                            });
        row.options = options;
        row.placeholder = isNew ? Page::tr("Add a graph…") : Page::tr("Remove it");
        row.place->field = "graphs";
    }
}

} // namespace

void describeKind(Page& page, const Place& place) {
    const std::vector<Kind>& kinds = page.project().kinds;
    const Kind* kind = findNamed(kinds, place.item);
    if (!kind)
        return;
    const Kind* written = findNamed(kinds, kind->extends);
    const Kind parent = written ? *findNamed(page.resolved().kinds, kind->extends) : Kind();
    Fields<Kind> fields = fieldsOf(page, kindSection, place);
    fields.giver = [&](const std::string& field) {
        const Kind* giver = written ? giverOf(kinds, *written, field) : nullptr;
        return giver ? giver->name : std::string();
    };
    page.title(toQt(kind->name), Page::tr("agent kind"));
    page.note(toQt(kind->help));
    Row& extends = fields.add(Row::Kind::option, "extends", Page::tr("Extends"), kind->extends,
                              [](Kind& changed, const std::string& name) { changed.extends = name; });
    extends.options = possibleParents(kinds, *kind);
    extends.placeholder = Page::tr("none");
    extends.help = Page::tr("The kind that supplies whatever is left empty here.");
    if (written)
        page.link(Page::tr("Open %1").arg(toQt(written->name)), {"kind", written->name});
    Row& brain = fields.add(Row::Kind::option, "brain", Page::tr("Brain"), kind->brain,
                            [](Kind& changed, const std::string& name) { changed.brain = name; });
    brain.options = QStringList{QString()} + toQtList(namesOf(page.project().brains));
    brain.placeholder =
        parent.brain.empty() ? Page::tr("none: it is only perceived") : fields.inheritedText("brain", parent.brain);
    fields.optionalWhole("prop_capacity", Page::tr("Prop capacity"), *kind, &Kind::propCapacity).placeholder =
        parent.propCapacity ? fields.inheritedText("prop_capacity", *parent.propCapacity) : Page::tr("the default");
    addSlots(fields, *kind, parent);
    fields.facts(*kind, parent.facts);
    fields.overrides(*kind, parent.parameters);
    addChildren(page, *kind);
}

void describeSlots(Page& page) {
    const Project& project = page.project();
    const ListForm<GraphSlot> form{page,    project.graphSlots, std::mem_fn(&Project::graphSlots), "slot", "slot",
                                   {"slot"}};
    const QStringList graphs = QStringList{QString()} + toQtList(namesOf(project.graphs));
    page.title(Page::tr("Slots"), Page::tr("A Slot node runs the graph that the agent's kind, or the game, binds."));
    form.addButton(Page::tr("Add a slot"));
    for (std::size_t i = 0; i < project.graphSlots.size(); ++i) {
        const GraphSlot& slot = project.graphSlots[i];
        page.heading(toQt(slot.name));
        page.note(toQt(slot.help));
        form.name(i, Page::tr("Name"));
        Row& initial = form.text(i, Row::Kind::option, "default", Page::tr("Default"), &GraphSlot::initial);
        initial.options = graphs;
        initial.placeholder = Page::tr("empty: the node is skipped");
        addSlotGraphs(form, i, graphs);
        for (const Kind& kind : project.kinds)
            if (const Json* bound = kind.boundGraphs.find(slot.name))
                page.link(Page::tr("%1 binds %2").arg(toQt(kind.name), toQt(settingText(*bound))),
                          Place{"kind", kind.name}.at("slots." + slot.name));
        form.removeButton(i);
    }
}

} // namespace nerve::ui
