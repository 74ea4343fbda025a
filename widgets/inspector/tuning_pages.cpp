// The inspector's pages for parameters and assessments, both of which may override a preset.
#include "widgets/inspector/page.h"

#include "core/presets/presets.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/list_form.h"
#include "widgets/inspector/record_fields.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {
namespace {

// A long list would push the other fields out of view.
QString briefly(const Json& value) {
    const QString text = toQt(settingText(value));
    return text.size() > 18 ? text.left(16) + "…" : text;
}

// Who sets another value in the chosen scenario, as in "standoff sets 40".
QString overridesInForce(Page& page, const std::string& name) {
    constexpr int mostListed = 3;
    const Scenario* scenario = findNamed(page.project().scenarios, page.workspace().playhead().setup().scenario);
    if (!scenario)
        return {};
    QStringList setters;
    const auto add = [&](const Json& parameters, const QString& who) {
        if (const Json* value = parameters.find(name))
            setters << Page::tr("%1 sets %2").arg(who, briefly(*value));
    };
    add(scenario->parameters, toQt(scenario->name));
    for (const Placement& agent : scenario->agents) {
        if (const Kind* kind = findNamed(page.resolved().kinds, agent.kind))
            add(kind->parameters, Page::tr("kind %1").arg(toQt(kind->name)));
        add(agent.parameters, toQt(agent.name));
    }
    setters.removeDuplicates();
    const QString listed = setters.mid(0, mostListed).join('\n');
    return setters.size() > mostListed ? Page::tr("%1\nand %2 more").arg(listed).arg(setters.size() - mostListed)
                                       : listed;
}

void addValue(Page& page, const Parameter& parameter, const QString& title) {
    const Page::Edit edit = [parameter](const Project& project, const std::string& text) {
        return setParameter(project, parameter, valueFromText(text));
    };
    const std::string value = settingText(parameter.value);
    const QStringList members = page.membersOf(parameter.type);
    Row& row = page.field(members.isEmpty() ? Row::Kind::code : Row::Kind::option, parameter.name, title, value, edit);
    row.options = members;
    row.help = toQt(parameter.help);
    row.caution = overridesInForce(page, parameter.name);
    row.place = Place{"parameter", parameter.name}.at("value");
    row.apply = [apply = row.apply](const QString& text) {
        return text.trimmed().isEmpty() ? Page::tr("A parameter needs a value.") : apply(text);
    };
    if (parameter.type != "number" || !parameter.min || !parameter.max || *parameter.min >= *parameter.max)
        return;
    Row& slider = page.field(Row::Kind::slider, parameter.name + ".slider", toQt(parameter.name), value, edit);
    slider.least = *parameter.min;
    slider.most = *parameter.max;
}

// Whoever gives the parameter another value is not affected by the project's, which is easy to overlook.
void addOverrides(Page& page, const std::string& name) {
    bool any = false;
    const auto add = [&](const Json& parameters, const QString& who, const Place& place) {
        const Json* value = parameters.find(name);
        if (!value)
            return;
        if (!std::exchange(any, true))
            page.heading(Page::tr("Overridden by"));
        page.link(who + " = " + briefly(*value), place.at("parameters." + name));
    };
    for (const Kind& kind : page.project().kinds)
        add(kind.parameters, Page::tr("kind %1").arg(toQt(kind.name)), {"kind", kind.name});
    for (const Scenario& scenario : page.project().scenarios) {
        const Place place{"scenario", scenario.name};
        add(scenario.parameters, Page::tr("scenario %1").arg(toQt(scenario.name)), place);
        for (const Placement& agent : scenario.agents)
            add(agent.parameters, toQt(scenario.name + " / " + agent.name), place.in("agent", agent.name));
    }
    if (!any)
        page.note(Page::tr("No agent kind or scenario overrides it."));
}

void addFormulas(Page& page, const Assessment& own, const Assessment& resolved, FormulaList list, const char* part,
                 const QString& heading) {
    if (!(resolved.*list).empty())
        page.heading(heading);
    for (const Formula& formula : resolved.*list) {
        const auto edit = [list, assessment = own.name, name = formula.name](const Project& project,
                                                                             const std::string& text) {
            return setFormula(project, assessment, list, name, text);
        };
        const std::string key = std::string(part) + '.' + formula.name;
        Row& row = page.field(Row::Kind::code, key, toQt(formula.name), formula.value, edit);
        row.help = toQt(formula.help);
        row.place = Place{"assessment", own.name, part, formula.name, "value"};
        if (const Formula* preset = presetFormula(own, list, formula.name); preset && preset->value != formula.value)
            page.button(key + ".revert", Page::tr("Back to the preset's formula"), [=](const Project& project) {
                Command command = edit(project, preset->value);
                command.mergeKey.clear();
                return command;
            });
    }
}

void addPreset(Page& page, const Assessment& assessment) {
    Row& row = page.field(Row::Kind::option, "preset", Page::tr("Preset"), assessment.preset,
                          [name = assessment.name](const Project& project, const std::string& preset) {
                              return setPreset(project, name, preset);
                          });
    row.placeholder = Page::tr("none");
    row.help = Page::tr("The formulas that you have changed stay, and so do the parameters of the old preset.");
    row.place = Place{"assessment", assessment.name}.at("preset");
    for (const Project& preset : presets())
        if (!preset.assessments.empty())
            row.options << toQt(preset.name);
}

void addPlaces(Page& page, const Assessment& own, const Assessment& resolved) {
    const Fields<Assessment> fields = fieldsOf(page, assessmentSection, {"assessment", own.name});
    Row& places = fields.add(Row::Kind::code, "places", Page::tr("Or for each place of"), resolved.places,
                             [](Assessment& changed, const std::string& text) { changed.places = text; });
    places.placeholder = resolved.places.empty() ? Page::tr("no places") : toQt(resolved.places);
    places.help = Page::tr("A call that gives points. They are assessed when a node asks for it.");
    if (resolved.places.empty() && !resolved.capacity && resolved.filters.empty())
        return;
    fields.optionalWhole("capacity", Page::tr("At most this many places"), own, &Assessment::capacity).placeholder =
        resolved.capacity ? QString::number(*resolved.capacity) : Page::tr("the default");
}

struct FormulaGroup {
    FormulaList list;
    const char* part;
    QString heading;
    QString numbered;
    QString valueTitle;
    QString adding;
    const char* firstValue; // with which the project still runs
};

// The preset's formulas can be changed, and the project's own also named, added and removed.
void addGroup(Page& page, const Assessment& own, const Assessment& resolved, const FormulaGroup& group, bool applies) {
    const FormulaList list = group.list;
    const int index = indexOfNamed(page.project().assessments, own.name);
    if (index < 0 || (!applies && (resolved.*list).empty()))
        return addFormulas(page, own, resolved, list, group.part, group.heading);
    const auto isOwn = [&](const Formula& formula) {
        return findNamed(own.*list, formula.name) && !presetFormula(own, list, formula.name);
    };
    Assessment inherited;
    inherited.*list = resolved.*list;
    std::erase_if(inherited.*list, isOwn);
    if ((inherited.*list).empty())
        page.heading(group.heading);
    addFormulas(page, own, inherited, list, group.part, group.heading);
    const ListForm<Formula> form{page,
                                 own.*list,
                                 [index, list](Project& p) -> std::vector<Formula>& { return p.assessments[index].*list; },
                                 group.part,
                                 group.part,
                                 {"assessment", own.name, group.part}};
    for (std::size_t i = 0; i < form.entries.size(); ++i) {
        if (!isOwn(form.entries[i]))
            continue;
        // With a name of the preset's it would become an override, and this field would vanish under the user's hands.
        Row& name = form.name(i, group.numbered.arg(i + 1));
        name.apply = [apply = name.apply, taken = toQtList(namesOf(inherited.*list))](const QString& text) {
            return taken.contains(text) ? Page::tr("The preset has a formula of that name.") : apply(text);
        };
        form.text(i, Row::Kind::code, "value", group.valueTitle, &Formula::value).help = toQt(form.entries[i].help);
        form.removeButton(i);
    }
    form.addButton(group.adding, {.value = group.firstValue});
}

void addKeepers(Page& page, const std::string& assessment) {
    if (!page.project().brains.empty())
        page.heading(Page::tr("Brains that keep it"));
    for (const Brain& brain : page.project().brains) {
        const bool keeps = std::count(brain.assessments.begin(), brain.assessments.end(), assessment) > 0;
        page.field(Row::Kind::toggle, "brain." + brain.name, toQt(brain.name), keeps ? "true" : "",
                   [assessment, name = brain.name](const Project& project, const std::string& on) {
                       return editRecord(project, brainSection, name, "assessments." + assessment, [&](Brain& changed) {
                           std::erase(changed.assessments, assessment);
                           if (!on.empty())
                               changed.assessments.push_back(assessment);
                       });
                   });
    }
}

} // namespace

void describeParameters(Page& page, const Place& place) {
    const std::vector<Parameter>& parameters = page.resolved().parameters;
    if (const Parameter* parameter = findNamed(parameters, place.item)) {
        const bool isOwn = findNamed(page.project().parameters, parameter->name) != nullptr;
        page.title(toQt(parameter->name), isOwn ? Page::tr("parameter") : Page::tr("parameter of a preset"));
        page.note(toQt(parameter->help));
        QString title = Page::tr("Value · %1").arg(toQt(parameter->type));
        if (parameter->min && parameter->max)
            title += Page::tr(" from %1 to %2").arg(*parameter->min).arg(*parameter->max);
        addValue(page, *parameter, title);
        return addOverrides(page, parameter->name);
    }
    if (place.section.empty()) {
        const std::string& name = page.project().name;
        page.title(name.empty() ? Page::tr("Project") : toQt(name), toQt(page.project().help));
        page.heading(Page::tr("Parameters"));
    } else {
        page.title(Page::tr("Parameters"), Page::tr("Tuning values that every expression can use."));
    }
    if (parameters.empty())
        page.note(Page::tr("The project has none. Select a node on the canvas to edit it."));
    for (const Parameter* parameter : parametersInOrder(parameters))
        addValue(page, *parameter, toQt(parameter->name));
}

void describeAssessment(Page& page, const Place& place) {
    const Assessment* found = findNamed(page.resolved().assessments, place.item);
    if (!found)
        return;
    const Assessment& resolved = *found;
    const Assessment helper{.name = resolved.name, .preset = resolved.name};
    const Assessment* own = findNamed(page.project().assessments, place.item);
    page.title(toQt(resolved.name),
               own ? Page::tr("assessment") : Page::tr("assessment · a helper that a preset brings"));
    page.note(toQt(resolved.help));
    if (own) {
        addPreset(page, *own);
        Row& over = page.field(Row::Kind::code, "over", Page::tr("One row for each of"), resolved.over,
                               [name = own->name](const Project& project, const std::string& text) {
                                   return editRecord(project, assessmentSection, name, "over",
                                                     [&](Assessment& assessment) { assessment.over = text; });
                               });
        over.placeholder = resolved.over.empty() ? Page::tr("no rows, only summaries") : toQt(resolved.over);
        over.place = Place{"assessment", own->name}.at("over");
        addPlaces(page, *own, resolved);
    } else {
        own = &helper;
        if (!resolved.over.empty())
            page.note(Page::tr("One row for each of: %1").arg(toQt(resolved.over)));
    }
    addFormulas(page, *own, resolved, &Assessment::inputs, "input", Page::tr("Inputs"));
    addGroup(page, *own, resolved,
             {&Assessment::filters, "filter", Page::tr("Filters"), Page::tr("Filter %1"),
              Page::tr("A place passes when"), Page::tr("Add a filter"), "true"},
             !resolved.places.empty());
    addGroup(page, *own, resolved,
             {&Assessment::columns, "column", Page::tr("Columns"), Page::tr("Column %1"),
              Page::tr("Its value in each row"), Page::tr("Add a column"), "0"},
             !resolved.places.empty() || !resolved.over.empty());
    addGroup(page, *own, resolved,
             {&Assessment::summaries, "summary", Page::tr("Summaries"), Page::tr("Summary %1"), Page::tr("Its value"),
              Page::tr("Add a summary"), "0"},
             true);
    if (own != &helper)
        addKeepers(page, own->name);
}

} // namespace nerve::ui
