// The inspector's pages for the project as a whole: what shows while nothing is selected, its settings, and a team.
#include "widgets/debugger/workspace.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/scenario_pages.h"

#include <algorithm>

namespace nerve::ui {
namespace {

// What a project still lacks before an agent can be seen to act.
void addFirstSteps(Page& page) {
    const Project& project = page.project();
    const bool isPlaced = std::any_of(project.scenarios.begin(), project.scenarios.end(),
                                      [](const Scenario& scenario) { return !scenario.agents.empty(); });
    if (isPlaced || !project.tests.empty())
        return;
    page.heading(Page::tr("Next steps"));
    page.note(Page::tr("1. Make a room, and place your enemy in it. It comes with a brain and a tree."));
    if (project.scenarios.empty())
        editButton(page, "scenario.add", Page::tr("New scenario"), addScenario);
    else
        page.link(Page::tr("Open %1").arg(toQt(project.scenarios.front().name)),
                  {"scenario", project.scenarios.front().name});
    page.note(Page::tr("2. Draw its route, and add an opponent."));
    page.note(Page::tr("3. Open its tree, press Tab and type what it should do, such as attack or flee."));
    page.note(Page::tr("4. Press F5 to watch it."));
    page.heading(Page::tr("Or begin with the parts"));
    addSandboxButton(page);
    addNewButton(page, "brain");
    addNewButton(page, "kind");
}

bool lists(const Names& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

// Either may have said so, as both relations are mutual.
std::string relationOf(const Team& team, const std::string& name, const Team* other) {
    for (const auto& [list, relation] : {std::pair(&Team::enemies, "enemies"), std::pair(&Team::allies, "allies")})
        if (lists(team.*list, name) || (other && lists(other->*list, team.name)))
            return relation;
    return {};
}

void addRelation(const Form<Team>& form, const std::string& name) {
    const Held<std::vector<Team>> teams = wholeProject(form.page)[&Project::teams];
    const Team* other = findNamed(teams.now, name);
    const bool isOwn = name == form->name;
    const auto edit = [blank = form.command("relation." + name), own = form->name, name](const Project& project,
                                                                                         const std::string& relation) {
        std::vector<Team> changed = project.teams;
        Team& team = *findNamed(changed, own);
        if (relation == relationOf(team, name, findNamed(changed, name)))
            return Command();
        for (const auto list : {&Team::enemies, &Team::allies}) {
            std::erase(team.*list, name);
            if (Team* second = findNamed(changed, name))
                std::erase(second->*list, own);
        }
        if (!relation.empty())
            (relation == "enemies" ? team.enemies : team.allies).push_back(name);
        Command command = blank;
        command.replace(std::mem_fn(&Project::teams), std::move(changed));
        return command;
    };
    Row& row = form.page.field(Row::Kind::option, "relation." + name, isOwn ? Page::tr("its own") : toQt(name),
                               relationOf(form.held.now, name, other), edit);
    row.label = Row::Label::beside;
    row.options = isOwn ? QStringList{QString(), "enemies"} : QStringList{QString(), "enemies", "allies"};
    row.captions = QStringList{QString(), Page::tr("enemies"), Page::tr("allies")};
    row.placeholder = isOwn ? Page::tr("friends") : Page::tr("neutral");
    if (!other)
        row.caution = Page::tr("There is no such team. Choose neutral to drop it.");
}

} // namespace

void describeOverview(Page& page) {
    const Project& project = page.project();
    page.title(project.name.empty() ? Page::tr("Project") : toQt(project.name), toQt(project.help));
    page.link(Page::tr("Settings"), {"project"});
    addFirstSteps(page);
    if (page.resolved().parameters.empty())
        return page.note(Page::tr("Select a node on the canvas, or anything in the outline, to edit it."));
    page.heading(Page::tr("Parameters"));
    addParameterValues(page);
}

void describeSettings(Page& page) {
    const Form<Project> form{{page, {"project"}, {}, {Change::Kind::declaration}}, wholeProject(page)};
    page.title(Page::tr("Settings"), Page::tr("They hold for the whole project, its included files too."));
    form.text("name", Page::tr("Name"), form[&Project::name]);
    form.text("time_unit", Page::tr("Unit of time"), form[&Project::timeUnit]).help =
        Page::tr("Only a label, such as turn or second.");
    Row& distance = form.option("distance", Page::tr("Distance"), form[&Project::distance], {"straight", "tile"});
    distance.captions = QStringList{Page::tr("straight"), Page::tr("in tiles")};
    distance.help = Page::tr("In tiles, a diagonal step counts as 1.");
    form.option("up", Page::tr("Up axis"), form[&Project::up], {"z", "y"}).help =
        Page::tr("Rings and grids of places lie across it.");
    form.option("takeover", Page::tr("When a branch takes over, the old one is aborted"), form[&Project::takeover],
                {"abort_first", "abort_last"})
        .captions = QStringList{Page::tr("before that starts"), Page::tr("after, as in BehaviorTree.CPP")};
    form.notes();
}

void describeTeam(Page& page, const Place& place) {
    const auto form = openForm(page, wholeProject(page)[&Project::teams], place, Page::tr("team"));
    if (!form)
        return;
    const Team& team = form->held.now;
    page.heading(Page::tr("How it stands with")).place = form->placeOf("enemies");
    Names others = namesOf(page.project().teams);
    for (const Names* list : {&team.enemies, &team.allies})
        for (const std::string& name : *list)
            if (!lists(others, name))
                others.push_back(name);
    std::erase(others, team.name);
    others.push_back(team.name);
    for (const std::string& name : others)
        addRelation(*form, name);
    page.note(Page::tr("It holds both ways."));
    addNewButton(page, "team");
    form->kept();
}

} // namespace nerve::ui
