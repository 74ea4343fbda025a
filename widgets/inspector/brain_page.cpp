// The inspector's page for a brain.
#include "widgets/inspector/pages.h"
#include "widgets/inspector/record_fields.h"

namespace nerve::ui {
namespace {

void addSwitches(const Fields<Brain>& fields, const Brain& brain, const char* field,
                 std::vector<std::string> Brain::*list, std::vector<std::string> offered) {
    const std::vector<std::string>& used = brain.*list;
    for (const std::string& name : used)
        if (std::find(offered.begin(), offered.end(), name) == offered.end())
            offered.push_back(name);
    for (const std::string& name : offered) {
        const auto position = std::find(used.begin(), used.end(), name);
        const bool isOn = position != used.end();
        const QString order = isOn && used.size() > 1 ? QString("  (%1)").arg(position - used.begin() + 1) : QString();
        fields.add(Row::Kind::toggle, std::string(field) + '.' + name, toQt(name) + order, isOn ? "true" : "",
                   [list, name](Brain& changed, const std::string& on) {
                       std::erase(changed.*list, name);
                       if (!on.empty())
                           (changed.*list).push_back(name);
                   });
    }
}

void addLimits(const Fields<Brain>& fields, const Brain& brain) {
    Row& jobs = fields.optionalWhole("job_capacity", Page::tr("Job capacity"), brain, &Brain::jobCapacity);
    jobs.placeholder = "8";
    jobs.help = Page::tr("How many jobs its queue holds.");
    Row& budget = fields.add(Row::Kind::code, "query_budget", Page::tr("Query budget"), brain.queryBudget,
                             [](Brain& changed, const std::string& text) { changed.queryBudget = text; });
    budget.placeholder = Page::tr("no limit");
    budget.help = Page::tr("How often a tick may call the game for places and slow queries.");
}

void addSenses(const Fields<Brain>& fields, const Brain& brain) {
    Page& page = fields.page;
    page.heading(Page::tr("Senses"));
    for (std::size_t i = 0; i < brain.senses.cones.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        const auto add = [&](const char* field, const QString& title, std::string Cone::*member) -> Row& {
            Row& row = fields.add(
                Row::Kind::code, "cone" + number + '.' + field, title.arg(i + 1), brain.senses.cones[i].*member,
                [=](Brain& changed, const std::string& text) { changed.senses.cones[i].*member = text; });
            row.place = fields.place.in("cone", number).at(field);
            return row;
        };
        add("range", Page::tr("Cone %1: range"), &Cone::range);
        add("half_angle", Page::tr("Cone %1: half angle, in degrees"), &Cone::halfAngle);
        Row& dwell = add("dwell", Page::tr("Cone %1: dwell"), &Cone::dwell);
        dwell.placeholder = Page::tr("notices at once");
        dwell.help = Page::tr("How long something must stay in this cone to be noticed.");
    }
    Row& hearing = fields.add(Row::Kind::code, "hearing", Page::tr("Hearing"), brain.senses.hearing,
                              [](Brain& changed, const std::string& text) { changed.senses.hearing = text; });
    hearing.placeholder = "1";
    hearing.help = Page::tr("Scales the radius within which it hears a sound; 0 is deaf.");
    const auto addSense = [&](const char* field, const QString& title, std::string Senses::*member,
                              const QString& placeholder) {
        fields
            .add(Row::Kind::code, field, title, brain.senses.*member,
                 [member](Brain& changed, const std::string& text) { changed.senses.*member = text; })
            .placeholder = placeholder;
    };
    addSense("acknowledge", Page::tr("Acknowledge a prop in view when"), &Senses::acknowledge, Page::tr("always"));
    addSense("forget", Page::tr("Forget a prop out of view when"), &Senses::forget,
             Page::tr("only by the times below"));
    addSense("forget_orphaned", Page::tr("Forget an orphaned prop after"), &Senses::forgetOrphaned, Page::tr("never"));
    addSense("forget_assumed", Page::tr("Forget an assumed prop after"), &Senses::forgetAssumed, Page::tr("never"));
}

} // namespace

void describeBrain(Page& page, const Place& place) {
    const Brain* brain = findNamed(page.project().brains, place.item);
    if (!brain)
        return;
    const Fields<Brain> fields = fieldsOf(page, brainSection, place);
    page.title(toQt(brain->name), Page::tr("brain"));
    page.note(toQt(brain->help));
    fields
        .add(Row::Kind::toggle, "director", Page::tr("It is a director"), brain->isDirector ? "true" : "",
             [](Brain& changed, const std::string& on) {
                 changed.isDirector = !on.empty();
                 if (changed.isDirector)
                     changed.senses = {};
             })
        .help = Page::tr("A director has no body and sees everything, so this removes the brain's senses.");
    fields
        .add(Row::Kind::toggle, "team", Page::tr("It is a team's brain"), brain->isTeam ? "true" : "",
             [](Brain& changed, const std::string& on) {
                 changed.isTeam = !on.empty();
                 if (changed.isTeam)
                     changed.senses = {};
             })
        .help = Page::tr("It has no body and knows what its members know, so this removes the brain's senses.");
    addLimits(fields, *brain);
    page.heading(Page::tr("Graphs that it ticks"));
    addSwitches(fields, *brain, "graphs", &Brain::graphs, namesOf(page.project().graphs));
    page.heading(Page::tr("Assessments that it keeps"));
    addSwitches(fields, *brain, "assessments", &Brain::assessments, namesOf(page.project().assessments));
    for (const std::string& name : findNamed(page.resolved().brains, brain->name)->assessments)
        if (std::find(brain->assessments.begin(), brain->assessments.end(), name) == brain->assessments.end())
            page.link(Page::tr("and %1, which a preset brings").arg(toQt(name)), {"assessment", name});
    if (brain->isDirector || brain->isTeam || !brain->insights.empty())
        addInsights(page, indexOfNamed(page.project().brains, brain->name));
    if ((brain->isDirector || brain->isTeam) && brain->senses == Senses())
        return;
    addSenses(fields, *brain);
}

} // namespace nerve::ui
