// The inspector's pages for parameters and assessments, both of which may override a preset.
#include "widgets/inspector/pages.h"

#include "core/presets/presets.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/form.h"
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

void addValue(Page& page, const Parameter& parameter, const std::string& key, const QString& title, bool canOpen) {
    const Place place{"parameter", parameter.name};
    const StoreValue store = [parameter](const Project& project, const Json& value) {
        return setParameter(project, parameter, value);
    };
    const bool isBox = parameter.type == "bool" && parameter.value.isBool();
    Row& row = isBox
                   ? page.field(Row::Kind::toggle, key, title, parameter.value.asBool() ? "true" : "",
                                [store](const Project& now, const std::string& on) { return store(now, !on.empty()); })
                   : ValueRows{page, place}.value(key, title, parameter.type, parameter.value, store);
    row.label = canOpen ? Row::Label::above : Row::Label::beside;
    row.options.removeAll(QString());
    if (!row.captions.isEmpty())
        row.captions.removeFirst();
    row.help = toQt(parameter.help);
    row.caution = overridesInForce(page, parameter.name);
    row.place = place.at("value");
    if (!isBox)
        row.apply = [apply = row.apply](const QString& text) {
            return text.trimmed().isEmpty() ? Page::tr("A parameter needs a value.") : apply(text);
        };
    if (canOpen) {
        Row& opening = page.link(Page::tr("Open %1").arg(title), place);
        opening.kind = Row::Kind::tool;
        opening.icon = "closed";
    }
    if (parameter.type != "number" || !parameter.min || !parameter.max || *parameter.min >= *parameter.max)
        return;
    Row& slider =
        page.field(Row::Kind::slider, key + ".slider", toQt(parameter.name), settingText(parameter.value),
                   [store](const Project& now, const std::string& text) { return store(now, valueFromText(text)); });
    slider.least = *parameter.min;
    slider.most = *parameter.max;
}

// The one way to tune an included file's parameter without editing that file.
void addOverriding(Page& page, const Parameter& parameter) {
    QStringList kinds;
    for (const Kind& kind : page.project().kinds)
        if (!kind.parameters.find(parameter.name))
            kinds << toQt(kind.name);
    if (kinds.isEmpty() || parameter.value.isNull())
        return;
    Row& row = page.field(Row::Kind::option, "override", Page::tr("Override it in a kind…"), {},
                          [parameter](const Project& project, const std::string& name) {
                              Command command = editRecord(project, kindSection, name, {}, [&](Kind& kind) {
                                  kind.parameters.set(parameter.name, parameter.value);
                              });
                              command.mergeKey.clear();
                              return command;
                          });
    row.options = kinds;
    row.placeholder = row.title;
    row.label = Row::Label::hidden;
    row.apply = [apply = row.apply, workspace = &page.workspace(), name = parameter.name](const QString& kind) {
        apply(kind);
        if (!kind.isEmpty())
            workspace->selection().select(Place{"kind", kind.toStdString()}.at("parameters." + name));
        return QString();
    };
}

// The declaration of a preset that the project uses, or null.
const Parameter* presetParameter(const Page& page, const std::string& name) {
    for (const Assessment& assessment : page.resolved().assessments) {
        const Assessment* own = findNamed(page.project().assessments, assessment.name);
        if (const Project* preset = findNamed(presets(), own ? own->preset : assessment.name))
            if (const Parameter* found = findNamed(preset->parameters, name))
                return found;
    }
    return nullptr;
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

void addPreset(const Form<Assessment>& form) {
    Row& row = form.page.field(Row::Kind::option, "preset", Page::tr("Preset"), form->preset,
                               [name = form->name](const Project& project, const std::string& preset) {
                                   if (preset.empty())
                                       return editRecord(project, assessmentSection, name, "preset",
                                                         [](Assessment& own) { own.preset.clear(); });
                                   Command command = setPreset(project, name, preset);
                                   return command.steps.empty() ? command
                                                                : followedBy(project, command, [&](const Project& now) {
                                                                      return declareForPreset(now, preset);
                                                                  });
                               });
    row.label = Row::Label::beside;
    row.placeholder = Page::tr("none");
    row.help = Page::tr("The formulas that you have changed stay, and so do the parameters of the old preset.");
    row.place = form.placeOf("preset");
    row.options = QStringList{QString()} + presetNames();
}

// What is left empty is the preset's.
void addRows(const Form<Assessment>& form, const Assessment& resolved) {
    form.code("over", Page::tr("One row for each of"), form[&Assessment::over],
              resolved.over.empty() ? Page::tr("no rows, only summaries") : toQt(resolved.over))
        .help = Page::tr("A table such as props or hostiles, with an optional where.");
    form.code("places", Page::tr("Or for each place of"), form[&Assessment::places],
              resolved.places.empty() ? Page::tr("no places") : toQt(resolved.places))
        .help = Page::tr("A call that gives points. They are assessed when a node asks for it.");
    if (!resolved.places.empty() || resolved.capacity || !resolved.filters.empty())
        form.number("capacity", Page::tr("At most this many places"), form[&Assessment::capacity],
                    resolved.capacity ? QString::number(*resolved.capacity) : Page::tr("the default"));
}

struct FormulaGroup {
    FormulaList list;
    const char* part;
    QString heading;
    QString named;
    QString adding;
    const char* firstValue; // with which the project still runs
    bool applies;
};

// The preset's formulas can be changed, and the project's own also named, added, moved and removed.
void addGroup(const Form<Assessment>& owner, const Assessment& resolved, const FormulaGroup& group) {
    const FormulaList list = group.list;
    const Assessment& own = owner.held.now;
    const auto isOwn = [&](const Formula& formula) {
        return findNamed(own.*list, formula.name) && !presetFormula(own, list, formula.name);
    };
    Assessment inherited;
    inherited.*list = resolved.*list;
    std::erase_if(inherited.*list, isOwn);
    addFormulas(owner.page, own, inherited, list, group.part, group.heading);
    const Entries<Formula> entries{owner, group.part, owner[list]};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!isOwn(entries.list.now[i]))
            continue;
        const Form<Formula> form = entries.open(i, group.named);
        form.name();
        form.code("value", Page::tr("Formula"), form[&Formula::value]).label = Row::Label::hidden;
        if (list == &Assessment::inputs || form->min || form->fallback) {
            form.number("min", Page::tr("At least"), form[&Formula::min], Page::tr("anything")).help =
                Page::tr("The least that a table of inputs may hold for it.");
            form.number("fallback", Page::tr("Fallback"), form[&Formula::fallback], Page::tr("none")).help =
                Page::tr("Its value when a table of inputs lacks it.");
        }
        form.notes();
    }
    if (group.applies || entries.size() > 0)
        entries.addNamedButton(group.adding, group.part, {.value = group.firstValue});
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

void addParameterValues(Page& page) {
    for (const Parameter* parameter : parametersInOrder(page.resolved().parameters))
        addValue(page, *parameter, parameter->name, toQt(parameter->name), true);
}

void describeParameters(Page& page) {
    page.title(Page::tr("Parameters"), Page::tr("Tuning values that every expression can use."));
    addNewButton(page, "parameter");
    addParameterValues(page);
}

void describeParameter(Page& page, const Place& place) {
    const Parameter* resolved = findNamed(page.resolved().parameters, place.item);
    if (!resolved)
        return;
    const Held<std::vector<Parameter>> list = wholeProject(page)[&Project::parameters];
    const int index = indexOfNamed(list.now, place.item);
    const Parameter* preset = presetParameter(page, place.item);
    page.title(toQt(place.item), preset ? Page::tr("parameter of a preset") : Page::tr("parameter"));
    if (preset || index < 0) {
        page.note(toQt(resolved->help));
        addValue(page, *resolved, "value", Page::tr("Value"), false);
    }
    if (index >= 0) {
        const Form<Parameter> form{{page, {"parameter", place.item}, {}, {Change::Kind::parameter, place.item}},
                                   list.entry(index)};
        if (preset) {
            page.button("revert", Page::tr("Back to the preset's %1").arg(briefly(preset->value)),
                        [index](const Project& project) { return removeDeclaration(project, "parameter", index); });
        } else {
            form.name();
            form.type(form[&Parameter::type], form[&Parameter::value], page.typeNames(), true);
            addValue(page, *resolved, "value", Page::tr("Value"), false);
        }
        const auto hint = [](std::optional<double> limit) {
            return limit ? shortNumber(*limit) : Page::tr("no limit");
        };
        if (resolved->type == "number" || form->min || form->max) {
            form.number("min", Page::tr("Least"), form[&Parameter::min], hint(resolved->min)).help =
                Page::tr("With both limits it gets a slider.");
            form.number("max", Page::tr("Most"), form[&Parameter::max], hint(resolved->max));
        }
        form.notes();
    }
    addOverrides(page, place.item);
    addOverriding(page, *resolved);
}

void describeAssessment(Page& page, const Place& place) {
    const Assessment* found = findNamed(page.resolved().assessments, place.item);
    if (!found)
        return;
    const Assessment& resolved = *found;
    const bool hasPlaces = !resolved.places.empty();
    const bool hasRows = hasPlaces || !resolved.over.empty();
    const FormulaGroup groups[] = {{&Assessment::inputs, "input", Page::tr("Inputs"), Page::tr("Input %1"),
                                    Page::tr("Add an input"), "0", hasRows},
                                   {&Assessment::filters, "filter", Page::tr("Filters"), Page::tr("Filter %1"),
                                    Page::tr("Add a filter"), "true", hasPlaces},
                                   {&Assessment::columns, "column", Page::tr("Columns"), Page::tr("Column %1"),
                                    Page::tr("Add a column"), "0", hasRows},
                                   {&Assessment::summaries, "summary", Page::tr("Summaries"), Page::tr("Summary %1"),
                                    Page::tr("Add a summary"), "0", true}};
    const auto form = openForm(page, wholeProject(page)[&Project::assessments], place, Page::tr("assessment"),
                               Change::Kind::assessment);
    if (!form) {
        page.title(toQt(resolved.name), Page::tr("assessment · a helper that a preset brings"));
        page.note(toQt(resolved.help));
        if (!resolved.over.empty())
            page.note(Page::tr("One row for each of: %1").arg(toQt(resolved.over)));
        for (const FormulaGroup& group : groups)
            addFormulas(page, {.name = resolved.name, .preset = resolved.name}, resolved, group.list, group.part,
                        group.heading);
        return;
    }
    addPreset(*form);
    if (form->held.now.help.empty())
        page.note(toQt(resolved.help));
    form->notes();
    addRows(*form, resolved);
    addKeepers(page, place.item);
    for (const FormulaGroup& group : groups)
        addGroup(*form, resolved, group);
}

} // namespace nerve::ui
