// The inspector's pages for what blackboards hold: a variable, a team value, and the ports and variables of a graph.
#include "widgets/inspector/form.h"
#include "widgets/inspector/pages.h"

namespace nerve::ui {

void describeVariable(Page& page, const Place& place) {
    const auto form = openForm(page, wholeProject(page)[&Project::variables], place, Page::tr("variable"));
    if (!form)
        return;
    form->typeAndDefault();
    form->option("scope", Page::tr("Scope"), (*form)[&Variable::scope], {"agent", "team", "world"}).help =
        Page::tr("Each agent has its own, or shares one with its team or with all.");
    form->notes();
    addNewButton(page, "variable");
}

void describeTeamValue(Page& page, const Place& place) {
    const auto form = openForm(page, wholeProject(page)[&Project::teamValues], place, Page::tr("team value"));
    if (!form)
        return;
    form->option("summary", Page::tr("Summary"), (*form)[&TeamValue::summary], {"sum", "mean", "min", "max"});
    form->code("of", Page::tr("Of this, for each living member"), (*form)[&TeamValue::of], Page::tr("required"));
    form->notes();
}

void describeGraphPorts(Page& page, const Place& place) {
    const Held<std::vector<Graph>> graphs = wholeProject(page)[&Project::graphs];
    const int index = indexOfNamed(graphs.now, place.item);
    if (index < 0)
        return;
    const Form<Graph> graph{{page, {"graph", place.item}, {}, {Change::Kind::declaration, place.item}},
                            graphs.entry(index)};
    page.title(
        Page::tr("Ports and variables of %1").arg(toQt(place.item)),
        Page::tr("A Subtree node passes values through the ports. Each use of the graph has its own variables."));
    const Entries<GraphPort> ports{graph, "port", graph[&Graph::ports]};
    for (std::size_t i = 0; i < ports.size(); ++i) {
        const Form<GraphPort> form = ports.open(i, Page::tr("Port %1"));
        form.name();
        form.option("direction", Page::tr("Direction"), form[&GraphPort::direction], {"in", "out", "inout"});
        form.typeAndDefault();
        form.notes();
    }
    ports.addNamedButton(Page::tr("Add a port"), "port");
    addFields({graph, "variable", graph[&Graph::variables]}, Page::tr("Variable %1"), Page::tr("Add a variable"));
}

} // namespace nerve::ui
