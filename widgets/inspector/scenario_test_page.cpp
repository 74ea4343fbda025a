// The inspector's page for a scenario's test: its expectations, measures, variants and comparisons.
#include "core/lab/test_plan.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/document/rename_edits.h"
#include "widgets/inspector/pages.h"
#include "widgets/inspector/scenario_pages.h"

namespace nerve::ui {
namespace {

using TestForm = Form<ScenarioTest>;

constexpr std::pair<const char*, std::string Expectation::*> forms[] = {{"eventually", &Expectation::eventually},
                                                                        {"always", &Expectation::always},
                                                                        {"never", &Expectation::never},
                                                                        {"at_end", &Expectation::atEnd}};

// A blank holds an expectation's form while its expression is empty.
constexpr const char* blank = " ";

void addExpectation(const Form<Expectation>& form) {
    const auto* given = std::find_if(std::begin(forms), std::end(forms),
                                     [&](const auto& each) { return !(form.held.now.*each.second).empty(); });
    const auto current = given == std::end(forms) ? forms[0] : *given;
    Row& when = form.edit(Row::Kind::option, "form", Page::tr("When it holds"), current.first,
                          [from = current.second](Expectation& changed, const std::string& chosen) {
                              const std::string text = (changed.*from).empty() ? blank : changed.*from;
                              for (const auto& [key, member] : forms)
                                  changed.*member = chosen == key ? text : std::string();
                              if (!changed.atEnd.empty())
                                  changed.within.reset();
                          });
    when.label = Row::Label::hidden;
    for (const auto& each : forms)
        when.options << each.first;
    when.captions = QStringList{Page::tr("At some tick"), Page::tr("At every tick"), Page::tr("At no tick"),
                                Page::tr("At the end")};
    for (const auto& each : forms) {
        const std::string& text = form.held.now.*each.second;
        const bool isCurrent = each.second == current.second;
        if (!isCurrent && text.empty())
            continue;
        Row& row = form.edit(Row::Kind::code, each.first, each.first, text == blank ? std::string() : text,
                             [member = each.second, isCurrent](Expectation& changed, const std::string& entered) {
                                 changed.*member = entered.empty() && isCurrent ? blank : entered;
                             });
        row.placeholder = Page::tr("what must be true");
        if (isCurrent) {
            row.key = form.key + "test";
            row.title = Page::tr("What is expected");
            row.help = Page::tr("Agents go by their names, as in guard1.alive or guard1.doing.flee.");
            row.label = Row::Label::hidden;
        }
    }
    Row& after = form.code("after", Page::tr("After"), form[&Expectation::after], Page::tr("the start"));
    after.label = Row::Label::beside;
    after.help = Page::tr("It begins at the first tick at which this is true, and fails if there is none.");
    if (form->atEnd.empty() || form->within)
        form.number("within", Page::tr("Within ticks"), form[&Expectation::within], Page::tr("the whole run"));
    form.notes();
}

// Other tests may have one of the same name, so it is renamed in a project that has only this test.
QString renameWithinTest(Document& document, const Place& test, const Place& entry, const std::string& name) {
    Project alone = document.project();
    alone.includes.clear();
    alone.origins.reset();
    Scenario* scenario = findNamed(alone.scenarios, test.item);
    if (!scenario || !findNamed(scenario->tests, test.partId))
        return {};
    scenario->tests = {*findNamed(scenario->tests, test.partId)};
    Document scratch;
    scratch.reset(std::move(alone), {});
    Renaming renaming = renameEverywhere(scratch, entry, name);
    const QString text = renaming.command.text;
    scratch.apply(std::move(renaming.command));
    document.apply(changeScenario(document.project(), test.item, text, [&](Scenario& changed, ScenarioEdit&) {
                       *findNamed(changed.tests, test.partId) =
                           findNamed(scratch.project().scenarios, test.item)->tests.front();
                   }).command);
    return renaming.refusal;
}

// Its rows go by its number, and so keep the focus through a rename. Its problems go by its name.
template <class Entry>
Form<Entry> openNamed(const Entries<Entry>& entries, std::size_t index, const QString& heading) {
    Form<Entry> form = entries.openAt(index, heading, entries.part + "s." + entries.nameOf(index));
    form.key = entries.part + std::to_string(index + 1) + '.';
    Row& name = form.name();
    name.place = form.placeOf("name");
    name.apply = [document = &form.page.workspace().document(), test = entries.owner.place,
                  entry = entries.owner.place.in(entries.part, form->name)](const QString& text) {
        return renameWithinTest(*document, test, entry, text.trimmed().toStdString());
    };
    return form;
}

void addMeasure(const Form<Measure>& form) {
    form.option("take", Page::tr("Takes"), form[&Measure::take],
                {"last", "sum", "mean", "min", "max", "first", "count", "longest", "changes"})
        .captions =
        QStringList{Page::tr("the last value"), Page::tr("the sum"),         Page::tr("the mean"),
                    Page::tr("the least"),      Page::tr("the most"),        Page::tr("the first true tick"),
                    Page::tr("the true ticks"), Page::tr("the longest run"), Page::tr("the changes")};
    form.code("of", Page::tr("Of"), form[&Measure::of]);
    form.notes();
}

void addPresets(const Form<Variant>& form) {
    Names assessments = form->presets.keys();
    for (const Assessment& assessment : form.page.project().assessments)
        if (!assessment.preset.empty() && !form->presets.find(assessment.name))
            assessments.push_back(assessment.name);
    std::sort(assessments.begin(), assessments.end());
    for (const std::string& name : assessments) {
        Row& row = form.edit(Row::Kind::option, "presets." + name, Page::tr("Preset of %1").arg(toQt(name)),
                             settingText(form->presets[name]), [name](Variant& changed, const std::string& preset) {
                                 setOrErase(changed.presets, name, preset.empty() ? Json() : Json(preset));
                             });
        row.placeholder = Page::tr("its own");
        row.place = form.placeOf("presets");
        row.options = QStringList{QString()} + presetNames();
    }
}

void addSwitchedOff(const Form<Variant>& form) {
    const Names& off = form->off;
    const Entries<std::string> entries{form, form.key + "off", form[&Variant::off]};
    for (std::size_t i = 0; i < off.size(); ++i) {
        form.page.note(Page::tr("Without %1").arg(toQt(off[i].empty() ? "?" : off[i])));
        entries.tools(i);
    }
    Row& row = form.edit(Row::Kind::option, "off.add", Page::tr("Switch a node off…"), {},
                         [](Variant& changed, const std::string& node) { changed.off.push_back(node); });
    row.label = Row::Label::hidden;
    row.placeholder = row.title;
    row.place = form.placeOf("off");
    for (const Graph& graph : form.page.project().graphs) {
        for (const Node& node : graph.nodes) {
            const std::string path = graph.name + '/' + node.id;
            if (std::find(off.begin(), off.end(), path) != off.end())
                continue;
            row.options << toQt(path);
            row.captions << toQt(node.label.empty() ? path : path + " · " + node.label);
        }
    }
}

// The parameters, and for each of the scenario's agents how many of it there are.
std::vector<Declared> overridable(const FormRows& form) {
    std::vector<Declared> all = declaredParameters(form.page);
    for (const Placement& agent : findNamed(form.page.project().scenarios, form.place.item)->agents)
        all.push_back({.name = agent.name + ".count", .type = "number", .fallback = agent.count});
    return all;
}

void addVariant(const Form<Variant>& form, const QStringList& entities) {
    form.option("should", Page::tr("Should"), form[&Variant::should], {"pass", "fail", "run"}).captions =
        QStringList{Page::tr("pass"), Page::tr("fail"), Page::tr("only be compared")};
    addPresets(form);
    form.someValues("parameters", Page::tr("Set a parameter…"), overridable(form), form[&Variant::parameters],
                    entities);
    addSwitchedOff(form);
    form.notes();
}

void addComparison(const Form<Comparison>& form, const ScenarioTest& test) {
    const QStringList variants = toQtList(namesOf(lab::variantsOf(test)));
    form.option("measure", Page::tr("The mean of"), form[&Comparison::measure], toQtList(namesOf(test.measures)));
    form.option("higher", Page::tr("Is higher in"), form[&Comparison::higher], variants);
    form.option("lower", Page::tr("Than in"), form[&Comparison::lower], variants);
    form.number("by", Page::tr("By at least"), form[&Comparison::by]);
    form.notes();
}

void addLists(const TestForm& form, const QStringList& entities) {
    Page& page = form.page;
    const ScenarioTest& test = form.held.now;
    const Entries<Expectation> expect{form, "expect", form[&ScenarioTest::expect]};
    for (std::size_t i = 0; i < expect.size(); ++i)
        addExpectation(expect.openAt(i, Page::tr("Expectation %1"), pathOf("expect", i)));
    page.thenSelect(expect.addButton(Page::tr("Add an expectation"), {.eventually = blank}),
                    form.placeOf(pathOf("expect", expect.size()) + ".eventually"));

    const Entries<Measure> measures{form, "measure", form[&ScenarioTest::measures]};
    for (std::size_t i = 0; i < measures.size(); ++i)
        addMeasure(openNamed(measures, i, Page::tr("Measure %1")));
    const Measure measure{.name = freshName("measure", namesOf(test.measures)), .of = "tick"};
    page.thenSelect(measures.addButton(Page::tr("Add a measure"), measure),
                    form.placeOf("measures." + measure.name + ".name"));

    const Entries<Variant> variants{form, "variant", form[&ScenarioTest::variants]};
    for (std::size_t i = 0; i < variants.size(); ++i)
        addVariant(openNamed(variants, i, Page::tr("Variant %1")), entities);
    const Variant variant{freshName("variant", namesOf(test.variants))};
    page.thenSelect(variants.addButton(Page::tr("Add a variant"), variant),
                    form.placeOf("variants." + variant.name + ".name"));

    const Entries<Comparison> compare{form, "compare", form[&ScenarioTest::compare]};
    for (std::size_t i = 0; i < compare.size(); ++i)
        addComparison(compare.openAt(i, Page::tr("Comparison %1"), pathOf("compare", i)), test);
    if (test.measures.empty() || test.variants.empty())
        return page.note(Page::tr("With a measure and a variant, the test can compare them."));
    page.thenSelect(compare.addButton(Page::tr("Add a comparison"),
                                      {test.measures.front().name, test.variants.back().name, lab::asWritten}),
                    form.placeOf(pathOf("compare", compare.size()) + ".measure"));
}

} // namespace

void addMetrics(const Form<Scenario>& scenario) {
    const Entries<Measure> metrics{scenario, "metric", scenario[&Scenario::metrics]};
    if (metrics.size() == 0)
        scenario.page.heading(Page::tr("Metrics for the lab"));
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        Form<Measure> form = metrics.openAt(i, Page::tr("Metric %1"), "metrics." + metrics.nameOf(i));
        form.key = "metric" + std::to_string(i + 1) + '.';
        form.text("name", Page::tr("Name"), form[&Measure::name]).waitsForEnter = true;
        addMeasure(form);
    }
    metrics.addButton(Page::tr("Add a metric"),
                      {.name = freshName("metric", namesOf(scenario->metrics)), .of = "tick"});
}

bool describeScenarioTest(const Form<Scenario>& scenario, const Place& place) {
    const std::optional<TestForm> opened = openPart(scenario, place, "test", &Scenario::tests, Page::tr("test"));
    if (!opened)
        return false;
    const TestForm& form = *opened;
    const QStringList entities = toQtList(entityNames(scenario.held.now));
    form.notes();
    form.number("seeds", Page::tr("Seeds"), form[&ScenarioTest::seeds]).help = Page::tr("It runs once on each.");
    form.number("first_seed", Page::tr("From seed"), form[&ScenarioTest::firstSeed]);
    form.number("pass_rate", Page::tr("Pass rate"), form[&ScenarioTest::passRate]).help =
        Page::tr("The share of the seeds on which all expectations must hold, such as 0.9.");
    form.number("ticks", Page::tr("Ends at tick"), form[&ScenarioTest::ticks], QString::number(scenario->end.ticks));
    form.someValues("parameters", Page::tr("Set a parameter…"), overridable(form), form[&ScenarioTest::parameters],
                    entities);
    addRunButton(form.page);
    addLists(form, entities);
    return true;
}

} // namespace nerve::ui
