// The inspector's page for a scenario's test: its expectations, measures, variants and comparisons.
#include "core/lab/test_plan.h"
#include "core/presets/presets.h"
#include "widgets/inspector/scenario_pages.h"

namespace nerve::ui {
namespace {

using TestForm = PartForm<ScenarioTest>;

constexpr std::pair<const char*, std::string Expectation::*> forms[] = {{"eventually", &Expectation::eventually},
                                                                        {"always", &Expectation::always},
                                                                        {"never", &Expectation::never},
                                                                        {"at_end", &Expectation::atEnd}};

// A blank holds an expectation's form while its expression is empty.
constexpr const char* blank = " ";

std::string numbered(const char* list, std::size_t index) {
    return list + ('[' + std::to_string(index + 1) + ']');
}

void addExpectation(const TestForm& test, std::size_t index) {
    const std::string path = numbered("expect", index);
    const PartForm<Expectation> form = test.entry(&ScenarioTest::expect, index, path);
    const auto* given = std::find_if(std::begin(forms), std::end(forms),
                                     [&](const auto& each) { return !(form.part.*each.second).empty(); });
    const auto current = given == std::end(forms) ? forms[0] : *given;
    test.page.heading(Page::tr("Expectation %1").arg(index + 1));
    test.tools(path, &ScenarioTest::expect, index, Page::tr("an expectation").toStdString());
    Row& when = form.add(Row::Kind::option, path + ".form", Page::tr("When it holds"), current.first,
                         [from = current.second](Expectation& changed, const std::string& chosen) {
                             const std::string text = (changed.*from).empty() ? blank : changed.*from;
                             for (const auto& [key, member] : forms)
                                 changed.*member = chosen == key ? text : std::string();
                             if (!changed.atEnd.empty())
                                 changed.within.reset();
                         });
    when.label = Row::Label::hidden;
    when.place = test.place.at(path);
    for (const auto& each : forms)
        when.options << each.first;
    when.captions = QStringList{Page::tr("At some tick"), Page::tr("At every tick"), Page::tr("At no tick"),
                                Page::tr("At the end")};
    for (const auto& each : forms) {
        const std::string& text = form.part.*each.second;
        if (each.second != current.second && text.empty())
            continue;
        Row& row = form.add(Row::Kind::code, path + '.' + each.first, each.first, text == blank ? std::string() : text,
                            [member = each.second, isOnly = each.second == current.second](Expectation& changed,
                                                                                           const std::string& entered) {
                                changed.*member = entered.empty() && isOnly ? blank : entered;
                            });
        row.placeholder = Page::tr("what must be true");
        if (each.second == current.second) {
            row.key = path + ".test";
            row.title = Page::tr("What is expected");
            row.label = Row::Label::hidden;
        }
    }
    Row& after = form.text(Row::Kind::code, "after", Page::tr("After"), &Expectation::after);
    after.label = Row::Label::beside;
    after.placeholder = Page::tr("the start");
    after.help = Page::tr("It begins at the first tick at which this is true, and fails if there is none.");
    if (form.part.atEnd.empty() || form.part.within)
        form.figure("within", Page::tr("Within ticks"), &Expectation::within, Page::tr("the whole run"));
    form.note();
}

// A row that goes by its entry's number keeps the focus while the name is typed; its problems go by the name.
struct NamedEntry {
    Place place;

    Row& operator()(Row& row) const {
        row.place = place.at(place.field + row.key.substr(row.key.find('.')));
        return row;
    }
};

void addMeasure(const TestForm& test, std::size_t index) {
    const std::string key = "measure" + std::to_string(index + 1);
    const PartForm<Measure> form = test.entry(&ScenarioTest::measures, index, key);
    const NamedEntry named{test.place.at("measures." + form.part.name)};
    test.page.heading(Page::tr("Measure %1").arg(index + 1));
    test.tools(key, &ScenarioTest::measures, index, form.part.name);
    Row& name = test.add(Row::Kind::code, key + ".name", Page::tr("Name"), form.part.name,
                         [index](ScenarioTest& changed, const std::string& entered) {
                             const std::string old = std::exchange(changed.measures[index].name, entered);
                             for (Comparison& comparison : changed.compare)
                                 if (comparison.measure == old)
                                     comparison.measure = entered;
                         });
    name.label = Row::Label::beside;
    name.place = named.place;
    name.waitsForEnter = true;
    named(form.choice("take", Page::tr("Takes"), &Measure::take,
                      {"last", "sum", "mean", "min", "max", "first", "count", "longest", "changes"}))
        .captions =
        QStringList{Page::tr("the last value"), Page::tr("the sum"),         Page::tr("the mean"),
                    Page::tr("the least"),      Page::tr("the most"),        Page::tr("the first true tick"),
                    Page::tr("the true ticks"), Page::tr("the longest run"), Page::tr("the changes")};
    named(form.text(Row::Kind::code, "of", Page::tr("Of"), &Measure::of));
    form.note();
}

void addPresets(const PartForm<Variant>& form, const Place& place) {
    std::vector<std::string> assessments = form.part.presets.keys();
    for (const Assessment& assessment : form.page.project().assessments)
        if (!assessment.preset.empty() && !form.part.presets.find(assessment.name))
            assessments.push_back(assessment.name);
    std::sort(assessments.begin(), assessments.end());
    for (const std::string& name : assessments) {
        Row& row =
            form.add(Row::Kind::option, form.prefix + "presets." + name, Page::tr("Preset of %1").arg(toQt(name)),
                     settingText(form.part.presets[name]), [name](Variant& changed, const std::string& preset) {
                         setOrErase(changed.presets, name, preset.empty() ? Json() : Json(preset));
                     });
        row.label = Row::Label::beside;
        row.placeholder = Page::tr("its own");
        row.place = place.at(place.field + ".presets");
        row.options << QString();
        for (const Project& preset : presets())
            if (!preset.assessments.empty())
                row.options << toQt(preset.name);
    }
}

void addSwitchedOff(const PartForm<Variant>& form, const Place& place) {
    const std::vector<std::string>& off = form.part.off;
    for (std::size_t i = 0; i < off.size(); ++i) {
        form.page.note(Page::tr("Without %1").arg(toQt(off[i].empty() ? "?" : off[i])));
        form.tools(form.prefix + numbered("off", i), &Variant::off, i, off[i]);
    }
    Row& row = form.add(Row::Kind::option, form.prefix + "off.add", Page::tr("Switch a node off…"), {},
                        [](Variant& changed, const std::string& node) {
                            if (!node.empty())
                                changed.off.push_back(node);
                        });
    row.label = Row::Label::hidden;
    row.placeholder = row.title;
    row.place = place.at(place.field + ".off");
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

void addVariant(const TestForm& test, std::size_t index) {
    const std::string key = "variant" + std::to_string(index + 1);
    const PartForm<Variant> form = test.entry(&ScenarioTest::variants, index, key);
    const NamedEntry named{test.place.at("variants." + form.part.name)};
    test.page.heading(Page::tr("Variant %1").arg(index + 1));
    test.tools(key, &ScenarioTest::variants, index, form.part.name);
    Row& name = named(test.add(Row::Kind::text, key + ".name", Page::tr("Name"), form.part.name,
                               [index](ScenarioTest& changed, const std::string& entered) {
                                   const std::string old = std::exchange(changed.variants[index].name, entered);
                                   for (Comparison& comparison : changed.compare)
                                       for (std::string* side : {&comparison.higher, &comparison.lower})
                                           if (*side == old && old != lab::asWritten)
                                               *side = entered;
                               }));
    name.label = Row::Label::beside;
    name.waitsForEnter = true;
    named(form.choice("should", Page::tr("Should"), &Variant::should, {"pass", "fail", "run"})).captions =
        QStringList{Page::tr("pass"), Page::tr("fail"), Page::tr("only be compared")};
    addPresets(form, named.place);
    test.entry(&ScenarioTest::variants, index, named.place.field).parameters();
    addSwitchedOff(form, named.place);
    form.note();
}

void addComparison(const TestForm& test, std::size_t index) {
    const std::string path = numbered("compare", index);
    const PartForm<Comparison> form = test.entry(&ScenarioTest::compare, index, path);
    const std::vector<std::string> variants = namesOf(lab::variantsOf(test.part));
    test.page.heading(Page::tr("Comparison %1").arg(index + 1));
    test.tools(path, &ScenarioTest::compare, index, Page::tr("a comparison").toStdString());
    form.choice("measure", Page::tr("The mean of"), &Comparison::measure, namesOf(test.part.measures)).place =
        test.place.at(path);
    form.choice("higher", Page::tr("Is higher in"), &Comparison::higher, variants);
    form.choice("lower", Page::tr("Than in"), &Comparison::lower, variants);
    form.figure("by", Page::tr("By at least"), &Comparison::by);
    form.note();
}

// The rows of each entry, and a button that adds one and goes to that field.
template <class Entry>
void addList(const TestForm& test, std::vector<Entry> ScenarioTest::*list,
             void (*addEntry)(const TestForm&, std::size_t), const char* key, const QString& adding, const Entry& fresh,
             const std::string& field) {
    for (std::size_t i = 0; i < (test.part.*list).size(); ++i)
        addEntry(test, i);
    Row& row = test.action(key, adding, [list, fresh](ScenarioTest& changed) { (changed.*list).push_back(fresh); });
    test.page.thenSelect(row, test.place.at(field));
}

} // namespace

bool describeScenarioTest(Page& page, const Scenario& scenario, const Place& place) {
    const std::optional<TestForm> form = openPart(page, scenario, place, "test", &Scenario::tests, Page::tr("test"));
    if (!form)
        return false;
    const ScenarioTest& test = form->part;
    form->ownName(namesOf(scenario.tests));
    form->note();
    form->figure("seeds", Page::tr("Seeds"), &ScenarioTest::seeds).help = Page::tr("It runs once on each, from 1.");
    form->figure("pass_rate", Page::tr("Pass rate"), &ScenarioTest::passRate).help =
        Page::tr("The share of the seeds on which all expectations must hold, such as 0.9.");
    form->figure("ticks", Page::tr("Ends at tick"), &ScenarioTest::ticks, QString::number(scenario.end.ticks));
    form->parameters();

    addList(*form, &ScenarioTest::expect, addExpectation, "expect.add", Page::tr("Add an expectation"),
            Expectation{.eventually = blank}, numbered("expect", test.expect.size()) + ".eventually");
    const Measure measure{.name = nextName("measure", namesOf(test.measures)), .of = "tick"};
    addList(*form, &ScenarioTest::measures, addMeasure, "measure.add", Page::tr("Add a measure"), measure,
            "measures." + measure.name);
    const Variant variant{nextName("variant", namesOf(test.variants))};
    addList(*form, &ScenarioTest::variants, addVariant, "variant.add", Page::tr("Add a variant"), variant,
            "variants." + variant.name + ".name");
    if (test.compare.empty() && (test.measures.empty() || test.variants.empty())) {
        page.note(Page::tr("With a measure and a variant, the test can compare them."));
        return true;
    }
    const Comparison comparison{test.measures.empty() ? std::string() : test.measures.front().name,
                                lab::variantsOf(test).back().name, lab::asWritten};
    addList(*form, &ScenarioTest::compare, addComparison, "compare.add", Page::tr("Add a comparison"), comparison,
            numbered("compare", test.compare.size()));
    return true;
}

} // namespace nerve::ui
