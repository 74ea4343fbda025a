// The inspector's page for a brain.
#include "widgets/inspector/form.h"
#include "widgets/inspector/pages.h"

#include <algorithm>

namespace nerve::ui {
namespace {

// Without a body it has no senses, so becoming one of these removes them.
Row& addBodiless(const Form<Brain>& form, const char* field, const QString& title, bool Brain::*role) {
    return form.row(
        Row::Kind::toggle, field, title, form.held.now.*role ? "true" : "",
        [ofRole = form[role].reach, ofSenses = form[&Brain::senses].reach](Command& command, const std::string& on) {
            command.replace(ofRole, !on.empty());
            if (!on.empty())
                command.replace(ofSenses, Senses());
        });
}

void addSenses(const Form<Senses>& form) {
    const Entries<Cone> cones{form, "cone", form[&Senses::cones]};
    for (std::size_t i = 0; i < cones.size(); ++i) {
        const Form<Cone> cone = cones.open(i, Page::tr("Cone of sight %1"));
        cone.code("range", Page::tr("Range"), cone[&Cone::range], Page::tr("required")).label = Row::Label::beside;
        Row& angle = cone.code("half_angle", Page::tr("Half angle"), cone[&Cone::halfAngle], "180");
        angle.help = Page::tr("In degrees; 180 sees all round.");
        angle.label = Row::Label::beside;
        Row& dwell = cone.code("dwell", Page::tr("Dwell"), cone[&Cone::dwell], Page::tr("at once"));
        dwell.help = Page::tr("How long something must stay in this cone to be noticed.");
        dwell.label = Row::Label::beside;
        cone.kept();
    }
    cones.addButton(Page::tr("Add a cone of sight"), {"8", "60"});
    form.page.heading(Page::tr("Hearing and memory"));
    form.code("hearing", Page::tr("Hearing"), form[&Senses::hearing], "1").help =
        Page::tr("Scales the radius within which it hears a sound; 0 is deaf.");
    form.code("acknowledge", Page::tr("Acknowledge a prop in view when"), form[&Senses::acknowledge],
              Page::tr("always"));
    form.code("forget", Page::tr("Forget a prop out of view when"), form[&Senses::forget],
              Page::tr("only by the times below"));
    form.code("forget_orphaned", Page::tr("Forget an orphaned prop after"), form[&Senses::forgetOrphaned],
              Page::tr("never"));
    form.code("forget_assumed", Page::tr("Forget an assumed prop after"), form[&Senses::forgetAssumed],
              Page::tr("never"));
    form.kept();
}

void addInsights(const Form<Brain>& brain) {
    const Entries<Insight> insights{brain, "insight", brain[&Brain::insights]};
    brain.page.heading(Page::tr("Insights"));
    brain.page.note(Page::tr("Each is evaluated in every entity's own scope, and becomes a field of its prop."));
    for (std::size_t i = 0; i < insights.size(); ++i) {
        const Form<Insight> form = insights.open(i, Page::tr("Insight %1"));
        form.name();
        form.option("type", Page::tr("Type"), form[&Insight::type], brain.page.typeNames());
        form.code("value", Page::tr("Value"), form[&Insight::value], toQt(form->name));
        form.notes();
    }
    insights.addNamedButton(Page::tr("Add an insight"), "insight");
}

} // namespace

void describeBrain(Page& page, const Place& place) {
    const auto opened =
        openForm(page, wholeProject(page)[&Project::brains], place, Page::tr("brain"), Change::Kind::brain);
    if (!opened)
        return;
    const Form<Brain>& form = *opened;
    form.notes();
    form.choices("graphs", Page::tr("Graphs that it ticks"), form[&Brain::graphs], namesOf(page.project().graphs),
                 true);
    form.choices("assessments", Page::tr("Assessments that it keeps"), form[&Brain::assessments],
                 namesOf(page.project().assessments), true);
    if (const Brain* resolved = findNamed(page.resolved().brains, form->name))
        for (const std::string& name : resolved->assessments)
            if (std::count(form->assessments.begin(), form->assessments.end(), name) == 0)
                page.link(Page::tr("and %1, which a preset brings").arg(toQt(name)), {"assessment", name});
    const bool isBodiless = form->isDirector || form->isTeam;
    if (isBodiless || !form->insights.empty())
        addInsights(form);
    if (!isBodiless || form->senses != Senses())
        addSenses({form, form[&Brain::senses]});
    page.heading(Page::tr("Role and limits"));
    addBodiless(form, "director", Page::tr("It is a director"), &Brain::isDirector).help =
        Page::tr("A director has no body and sees everything, so this removes the brain's senses.");
    addBodiless(form, "team", Page::tr("It is a team's brain"), &Brain::isTeam).help =
        Page::tr("It has no body and knows what its members know, so this removes the brain's senses.");
    form.number("job_capacity", Page::tr("Job capacity"), form[&Brain::jobCapacity], "8").help =
        Page::tr("How many jobs its queue holds.");
    form.code("query_budget", Page::tr("Query budget"), form[&Brain::queryBudget], Page::tr("no limit")).help =
        Page::tr("How often a tick may call the game for places and slow queries.");
}

} // namespace nerve::ui
