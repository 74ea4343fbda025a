// The inspector's pages that declare variables, events, and the ports and variables of a graph.
// Fields go by an entry's position and not by its name, so that one can be renamed while it is being typed in.
#include "widgets/inspector/page.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/theme/plain_text.h"

#include <span>

namespace nerve::ui {
namespace {

QStringList typeNames(const Project& project) {
    QStringList names{"number", "bool", "vector", "entity"};
    for (const Enumeration& enumeration : project.vocabulary.enumerations)
        names << toQt(enumeration.name) << toQt("set of " + enumeration.name);
    return names;
}

// Makes the rows for one list of declarations.
template <class Entry>
struct ListForm {
    Page& page;
    const std::vector<Entry>& entries;
    std::function<std::vector<Entry>&(Project&)> reach;
    std::string key;  // starts the keys of its rows
    std::string stem; // of a new entry's name
    Place owner;      // lacks only the name of an entry

    Place placeOf(const std::string& name) const {
        Place place = owner;
        (place.part.empty() ? place.item : place.partId) = name;
        return place;
    }

    std::string keyOf(std::size_t index) const { return key + std::to_string(index + 1); }
    Change change() const { return {Change::Kind::declaration, owner.section == "graph" ? owner.item : std::string()}; }

    Row& add(std::size_t index, Row::Kind kind, const char* field, const QString& title, const std::string& value,
             std::function<void(Entry&, const std::string&)> store) const {
        const std::string rowKey = keyOf(index) + '.' + field;
        Row& row = page.field(kind, rowKey, title, value,
                              [index, rowKey, store = std::move(store), find = reach, done = change(),
                               old = entries[index]](const Project&, const std::string& text) {
                                  Command command = fieldCommand(done, rowKey);
                                  command.text = Page::tr("edit %1").arg(toQt(old.name));
                                  Entry changed = old;
                                  store(changed, text);
                                  if (!(changed == old))
                                      command.replace([=](Project& p) -> Entry& { return find(p)[index]; },
                                                      std::move(changed));
                                  return command;
                              });
        row.place = placeOf(entries[index].name).at(field);
        return row;
    }

    Row& text(std::size_t index, Row::Kind kind, const char* field, const QString& title,
              std::string Entry::*member) const {
        return add(index, kind, field, title, entries[index].*member,
                   [member](Entry& entry, const std::string& entered) { entry.*member = entered; });
    }

    void name(std::size_t index, const QString& title) const {
        text(index, Row::Kind::code, "name", title, &Entry::name).help =
            Page::tr("Expressions and nodes that use the old name are not changed; Problems lists them.");
    }

    void typeAndDefault(std::size_t index) const {
        text(index, Row::Kind::option, "type", Page::tr("Type"), &Entry::type).options = typeNames(page.resolved());
        add(index, Row::Kind::code, "default", Page::tr("Default"), settingText(entries[index].initial),
            [](Entry& entry, const std::string& entered) { entry.initial = valueFromText(entered); })
            .placeholder = Page::tr("none");
    }

    void removeButton(std::size_t index) const {
        const QString name = toQt(entries[index].name);
        page.button(keyOf(index) + ".remove", Page::tr("Remove %1").arg(name),
                    [index, name, find = reach, done = change()](const Project&) {
                        Command command{Page::tr("remove %1").arg(name), done};
                        command.remove(find, index);
                        return command;
                    });
    }

    // The focus then goes to the new entry's name.
    void addButton(const QString& title) const {
        Entry fresh;
        for (int number = 1; fresh.name.empty() || findNamed(entries, fresh.name); ++number)
            fresh.name = stem + std::to_string(number);
        Row& row = page.button(key + ".add", title,
                               [fresh, end = entries.size(), find = reach, done = change()](const Project&) {
                                   Command command{Page::tr("add %1").arg(toQt(fresh.name)), done};
                                   command.insert(find, end, fresh);
                                   return command;
                               });
        row.apply = [apply = row.apply, workspace = &page.workspace(),
                     place = placeOf(fresh.name).at("name")](const QString& value) {
            apply(value);
            workspace->selection().select(place);
            return QString();
        };
    }
};

void addEventParameters(Page& page, const EventType& event, std::size_t index, const std::string& key) {
    const ListForm<Field> form{
        page,
        event.parameters,
        [index](Project& p) -> std::vector<Field>& { return p.vocabulary.events[index].parameters; },
        key + ".parameter",
        "value",
        {"event", event.name, "parameter"}};
    for (std::size_t i = 0; i < event.parameters.size(); ++i) {
        form.name(i, Page::tr("Parameter %1").arg(i + 1));
        form.typeAndDefault(i);
        form.removeButton(i);
    }
    form.addButton(Page::tr("Add a parameter"));
}

} // namespace

void describeVariables(Page& page) {
    const std::vector<Variable>& variables = page.project().variables;
    const ListForm<Variable> form{page,       variables,  std::mem_fn(&Project::variables),
                                  "variable", "variable", {"variable"}};
    page.title(Page::tr("Variables"), Page::tr("Every graph can read them, and a Set node writes them. An agent has "
                                               "its own, or shares one with its team or the world."));
    form.addButton(Page::tr("Add a variable"));
    for (std::size_t i = 0; i < variables.size(); ++i) {
        page.heading(toQt(variables[i].name));
        form.name(i, Page::tr("Name"));
        form.typeAndDefault(i);
        form.text(i, Row::Kind::option, "scope", Page::tr("Scope"), &Variable::scope).options = {"agent", "team",
                                                                                                 "world"};
        form.removeButton(i);
    }
    for (const Variable& variable : std::span(page.resolved().variables).subspan(variables.size())) {
        page.heading(toQt(variable.name));
        page.note(Page::tr("Declared by a preset: %1, at first %2.")
                      .arg(toQt(variable.type), toQt(settingText(variable.initial))));
        page.note(toQt(variable.help));
        page.note(page.membersOf(variable.type).join(", "));
    }
}

void describeEvents(Page& page) {
    const std::vector<EventType>& events = page.project().vocabulary.events;
    const ListForm<EventType> form{
        page,    events,  [](Project& p) -> std::vector<EventType>& { return p.vocabulary.events; },
        "event", "event", {"event"}};
    page.title(Page::tr("Events"), Page::tr("An Emit node or the game sends one, and it arrives at the next tick."));
    form.addButton(Page::tr("Add an event"));
    for (std::size_t i = 0; i < events.size(); ++i) {
        page.heading(toQt(events[i].name));
        form.name(i, Page::tr("Name"));
        addEventParameters(page, events[i], i, form.keyOf(i));
        form.removeButton(i);
    }
}

void describeGraphPorts(Page& page, const Place& place) {
    const int index = indexOfNamed(page.project().graphs, place.item);
    if (index < 0)
        return;
    const Graph& graph = page.project().graphs[index];
    const ListForm<GraphPort> ports{
        page,   graph.ports, [index](Project& p) -> std::vector<GraphPort>& { return p.graphs[index].ports; },
        "port", "port",      {"graph", graph.name, "port"}};
    const ListForm<Field> variables{
        page,    graph.variables, [index](Project& p) -> std::vector<Field>& { return p.graphs[index].variables; },
        "local", "local",         {"graph", graph.name, "variable"}};
    page.title(
        Page::tr("Ports and variables of %1").arg(toQt(graph.name)),
        Page::tr("A Subtree node passes values through the ports. Each use of the graph has its own variables."));
    ports.addButton(Page::tr("Add a port"));
    variables.addButton(Page::tr("Add a variable"));
    for (std::size_t i = 0; i < graph.ports.size(); ++i) {
        page.heading(Page::tr("Port %1").arg(toQt(graph.ports[i].name)));
        ports.name(i, Page::tr("Name"));
        ports.text(i, Row::Kind::option, "direction", Page::tr("Direction"), &GraphPort::direction).options = {
            "in", "out", "inout"};
        ports.typeAndDefault(i);
        ports.removeButton(i);
    }
    for (std::size_t i = 0; i < graph.variables.size(); ++i) {
        page.heading(Page::tr("Variable %1").arg(toQt(graph.variables[i].name)));
        variables.name(i, Page::tr("Name"));
        variables.typeAndDefault(i);
        variables.removeButton(i);
    }
}

} // namespace nerve::ui
