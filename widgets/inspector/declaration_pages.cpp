// The inspector's pages that declare variables, events, jobs, insights, and the ports and variables of a graph.
#include "widgets/inspector/list_form.h"

#include <span>

namespace nerve::ui {
namespace {

// Of an event or a job.
template <class Entry>
void addParameters(const ListForm<Entry>& owner, std::size_t index) {
    const Entry& entry = owner.entries[index];
    const ListForm<Field> form{
        owner.page,
        entry.parameters,
        [index, find = owner.reach](Project& p) -> std::vector<Field>& { return find(p)[index].parameters; },
        owner.keyOf(index) + ".parameter",
        "value",
        {owner.owner.section, entry.name, "parameter"}};
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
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
        addParameters(form, i);
        form.removeButton(i);
    }
}

void describeJobs(Page& page) {
    const std::vector<JobType>& jobs = page.project().vocabulary.jobs;
    const ListForm<JobType> form{page,  jobs,  [](Project& p) -> std::vector<JobType>& { return p.vocabulary.jobs; },
                                 "job", "job", {"job"}};
    page.title(Page::tr("Jobs"), Page::tr("A Post job node, a Next job node or the game puts one in an agent's queue. "
                                          "A Job node below the agent's Job queue says how it is done."));
    form.addButton(Page::tr("Add a job"));
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        page.heading(toQt(jobs[i].name));
        page.note(toQt(jobs[i].help));
        form.name(i, Page::tr("Name"));
        Row& priority =
            form.add(i, Row::Kind::code, "priority", Page::tr("Priority"), formatNumber(jobs[i].priority),
                     [](JobType& job, const std::string& text) { job.priority = parseNumber(trim(text)).value_or(0); });
        priority.help = Page::tr("The higher goes first, and interrupts a lower one.");
        acceptOnlyNumbers(priority, false, false);
        addParameters(form, i);
        form.removeButton(i);
    }
}

void addInsights(Page& page, int brain) {
    const Brain& owner = page.project().brains[brain];
    const ListForm<Insight> form{
        page,      owner.insights, [brain](Project& p) -> std::vector<Insight>& { return p.brains[brain].insights; },
        "insight", "insight",      {"brain", owner.name, "insight"}};
    page.heading(Page::tr("Insights"));
    page.note(Page::tr("Each is evaluated in every entity's own scope, and becomes a field of its prop."));
    for (std::size_t i = 0; i < owner.insights.size(); ++i) {
        form.name(i, Page::tr("Insight %1").arg(i + 1));
        form.text(i, Row::Kind::option, "type", Page::tr("Type"), &Insight::type).options = page.typeNames();
        form.text(i, Row::Kind::code, "value", Page::tr("Value"), &Insight::value).placeholder =
            toQt(owner.insights[i].name);
        form.removeButton(i);
    }
    form.addButton(Page::tr("Add an insight"));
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
