// The inspector's page for a test without a map: its timeline, its expectations, and a button that runs it.
#include "widgets/inspector/form.h"
#include "widgets/inspector/pages.h"

namespace nerve::ui {
namespace {

// One of the forms that a step or an expectation can have, by the key that names it.
template <class Record>
struct Subject {
    const char* key;
    QString caption;
    std::string Record::*member; // null for the form that names nothing
    Names offered;               // the first is what a new one gets
};

// The first whose key the record has, or else the last.
template <class Record>
const Subject<Record>& subjectOf(const Record& record, const std::vector<Subject<Record>>& subjects) {
    for (const Subject<Record>& subject : subjects)
        if (subject.member && !(record.*subject.member).empty())
            return subject;
    return subjects.back();
}

class TestPage {
public:
    explicit TestPage(const Form<BrainTest>& form)
        : m_page(form.page), m_form(form), m_test(form.held.now),
          m_vocabulary(form.page.project().vocabulary), m_values{m_page, form.place,
                                                                 QStringList{"self"} + toQtList(m_test.entities)} {}

    void addTimeline() const {
        const Entries<BrainStep> steps{m_form, "step", m_form[&BrainTest::timeline]};
        for (std::size_t i = 0; i < steps.size(); ++i)
            addStep(steps.openAt(i, Page::tr("Step %1"), pathOf("timeline", i)));
        steps.addButton(Page::tr("Add a step"), {.tick = m_test.timeline.empty() ? 0 : m_test.timeline.back().tick});
    }

    void addExpectations() const {
        const Entries<BrainExpectation> all{m_form, "expectation", m_form[&BrainTest::expect]};
        for (std::size_t i = 0; i < all.size(); ++i)
            addExpectation(all.openAt(i, Page::tr("Expectation %1"), pathOf("expect", i)), i == 0);
        const std::vector<Action>& actions = m_vocabulary.actions;
        all.addButton(Page::tr("Add an expectation"), actions.empty() ? BrainExpectation{.holds = "alive"}
                                                                      : BrainExpectation{.starts = actions[0].name})
            .place = m_form.placeOf("expect");
    }

    void addParameters(const FormRows& form, const Held<Json>& held) const {
        addSome(form, "parameters", Page::tr("Set a parameter…"), declaredParameters(m_page), held);
    }

private:
    void addSome(const FormRows& form, const char* field, const QString& adding, const std::vector<Declared>& declared,
                 const Held<Json>& held) const {
        form.someValues(field, adding, declared, held, m_values.entities);
    }

    template <class Declaration>
    static std::vector<Declared> parametersOf(const std::vector<Declaration>& list, const std::string& name) {
        const Declaration* found = findNamed(list, name);
        return found ? declaredFields(found->parameters) : std::vector<Declared>();
    }

    // `fresh` is what stays of the record when its subject changes.
    template <class Record>
    void addSubjects(const Form<Record>& form, const QString& title, const std::vector<Subject<Record>>& subjects,
                     const std::string& now, const Record& fresh) const {
        const auto change = [subjects, fresh, reach = form.held.reach, entities = m_form[&BrainTest::entities].reach,
                             isAlone = m_test.entities.empty()](Command& command, const std::string& key) {
            Record changed = fresh;
            for (const Subject<Record>& subject : subjects)
                if (subject.key == key && subject.member)
                    changed.*subject.member = subject.offered.front();
            if constexpr (std::is_same_v<Record, BrainStep>) {
                changed.faction = key == "prop" ? "enemy" : "";
                changed.at = key == "notice" ? Json().push(0).push(0) : Json();
                if (isAlone && (key == "prop" || key == "drop" || key == "notice"))
                    command.replace(entities, Names{"other"});
            } else {
                changed.nothingElse = key == "nothing_else";
            }
            command.replace(reach, std::move(changed));
        };
        Row& row = form.row(Row::Kind::option, "subject", title, now, change);
        row.label = Row::Label::hidden;
        row.placeholder = Page::tr("Choose…");
        for (const Subject<Record>& subject : subjects) {
            if (subject.member && subject.offered.empty())
                continue;
            row.options << subject.key;
            row.captions << subject.caption;
        }
    }

    // Each field shows if it goes with the step's subject, or if the file has given it a value all the same.
    void addStep(const Form<BrainStep>& form) const {
        const BrainStep& step = form.held.now;
        const Names others = m_test.entities.empty() ? Names{"other"} : m_test.entities;
        Names queries = namesOf(m_vocabulary.queries);
        queries.insert(queries.end(), {"line_of_sight", "walls_between"});
        const std::vector<Subject<BrainStep>> subjects{
            {"prop", Page::tr("Perceive someone"), &BrainStep::prop, others},
            {"drop", Page::tr("Forget someone"), &BrainStep::drop, others},
            {"notice", Page::tr("Notice a stimulus"), &BrainStep::notice, others},
            {"event", Page::tr("Send an event"), &BrainStep::event, namesOf(m_vocabulary.events)},
            {"job", Page::tr("Post a job"), &BrainStep::job, namesOf(m_vocabulary.jobs)},
            {"query", Page::tr("Answer a query"), &BrainStep::query, queries},
            {"action", Page::tr("Play an action"), &BrainStep::action, namesOf(m_vocabulary.actions)},
            {"own", Page::tr("Set its own values"), nullptr}};
        const std::string kind = subjectOf(step, subjects).key;
        addSubjects(form, Page::tr("What happens"), subjects, kind,
                    {.tick = step.tick, .help = step.help, .unknown = step.unknown});
        form.number("tick", Page::tr("Before tick"), form[&BrainStep::tick]);
        for (const Subject<BrainStep>& subject : subjects)
            if (subject.member && !(step.*subject.member).empty())
                form.option(subject.key, Page::tr("Which"), form[subject.member], toQtList(subject.offered));
        addPerception(form, kind);
        addCall(form, kind);
        if (kind == "own" || kind == "prop" || !step.facts.isNull()) {
            std::vector<Declared> facts = declaredFacts(m_page);
            for (Declared& each : builtInFacts())
                facts.push_back(std::move(each));
            addSome(form, "facts", Page::tr("Set a fact…"), facts, form[&BrainStep::facts]);
        }
        if (kind == "own" || !step.variables.isNull())
            addSome(form, "variables", Page::tr("Set a variable…"), declaredVariables(m_page),
                    form[&BrainStep::variables]);
        if (kind == "own" || !step.parameters.isNull())
            addParameters(form, form[&BrainStep::parameters]);
        form.notes();
    }

    void addPerception(const Form<BrainStep>& form, const std::string& kind) const {
        if (kind == "prop" || !form->faction.empty())
            form.option("faction", Page::tr("Faction"), form[&BrainStep::faction], {"friend", "enemy", "neutral"},
                        Page::tr("as before"));
        if (kind == "prop" || !form->status.empty())
            form.option("status", Page::tr("Status"), form[&BrainStep::status], {"acknowledged", "assumed", "orphaned"},
                        Page::tr("as before"));
        if (kind == "notice" || !form->at.isNull())
            form.value("at", Page::tr("At"), "vector", form[&BrainStep::at]);
        if (kind == "notice" || !form->what.empty())
            form.option("what", Page::tr("Event"), form[&BrainStep::what], toQtList(namesOf(m_vocabulary.events)),
                        Page::tr("none"));
    }

    void addCall(const Form<BrainStep>& form, const std::string& kind) const {
        const Held<Json> arguments = form[&BrainStep::arguments];
        if (kind == "query" || kind == "action")
            addSome(form, "arguments", Page::tr("Only for an argument…"),
                    kind == "query" ? parametersOf(m_vocabulary.queries, form->query)
                                    : parametersOf(m_vocabulary.actions, form->action),
                    arguments);
        else
            m_values.object(form.key + "arguments",
                            kind == "event" ? parametersOf(m_vocabulary.events, form->event)
                                            : parametersOf(m_vocabulary.jobs, form->job),
                            arguments.now, form.storeOf("arguments", arguments));
        if (kind == "job" || form->priority)
            form.number("priority", Page::tr("Priority"), form[&BrainStep::priority], Page::tr("the job's"));
        const Query* query = findNamed(m_vocabulary.queries, form->query);
        if (kind == "query" || !form->answer.isNull())
            addAnswer(form, query);
        if ((query && query->slow) || form->late)
            form.number("late", Page::tr("Ticks late"), form[&BrainStep::late], "0");
        const Action* action = findNamed(m_vocabulary.actions, form->action);
        if (kind == "action" || form->runs)
            form.number("runs", Page::tr("Ticks it runs"), form[&BrainStep::runs], "0");
        if (kind == "action" || !form->result.empty())
            form.option("result", Page::tr("Result"), form[&BrainStep::result], {"success", "failure", "running"},
                        form->reason.empty() ? Page::tr("it succeeds") : Page::tr("it fails"));
        if ((action && !action->reasons.empty()) || !form->reason.empty())
            form.option("reason", Page::tr("Reason"), form[&BrainStep::reason],
                        action ? toQtList(action->reasons) : QStringList(), Page::tr("none"));
        addSome(form, "outputs", Page::tr("Give an output…"),
                action ? declaredFields(action->outputs) : std::vector<Declared>(), form[&BrainStep::outputs]);
        if ((action && action->slowAbort) || form->windsDown)
            form.number("winds_down", Page::tr("Ticks to abort"), form[&BrainStep::windsDown], "0");
    }

    void addAnswer(const Form<BrainStep>& form, const Query* query) const {
        const Held<Json> answer = form[&BrainStep::answer];
        const std::string type = query ? query->type : form->query == "line_of_sight" ? "bool" : "number";
        if (type != "places" || !(answer.now.isNull() || answer.now.isArray())) {
            form.value("answer", Page::tr("Answer"), type, answer);
            return;
        }
        Declared places{.name = "places", .type = "table", .capacity = 1024, .fields = query->fields};
        places.fields.insert(places.fields.begin(), Field{"at", "vector"});
        // A place may be written as its position alone.
        Json rows = Json::array();
        for (const Json& place : answer.now.items())
            rows.push(place.isObject() ? place : Json().set("at", place));
        m_values.table(form.key + "answer", places, rows, form.storeOf("answer", answer));
    }

    void addExpectation(const Form<BrainExpectation>& form, bool isFirst) const {
        using Expectation = BrainExpectation;
        const Expectation& now = form.held.now;
        const Names actions = namesOf(m_vocabulary.actions);
        const std::vector<Subject<Expectation>> subjects{
            {"starts", Page::tr("An action starts"), &Expectation::starts, actions},
            {"running", Page::tr("An action is running"), &Expectation::running, actions},
            {"aborted", Page::tr("An action is aborted"), &Expectation::aborted, actions},
            {"never_starts", Page::tr("An action never starts"), &Expectation::neverStarts, actions},
            {"holds", Page::tr("Something always holds"), &Expectation::holds, {"alive"}},
            {"eventually", Page::tr("Something becomes true"), &Expectation::eventually, {"alive"}},
            {"nothing_else", Page::tr("Nothing else starts"), nullptr}};
        const Subject<Expectation>& subject = subjectOf(now, subjects);
        const std::string kind = subject.member || now.nothingElse ? subject.key : "";
        addSubjects(form, Page::tr("What is expected"), subjects, kind,
                    {.then = now.then,
                     .tick = now.tick,
                     .from = now.from,
                     .by = now.by,
                     .help = now.help,
                     .unknown = now.unknown});
        for (const Subject<Expectation>& each : subjects) {
            if (!each.member || (now.*each.member).empty())
                continue;
            if (each.member != &Expectation::holds && each.member != &Expectation::eventually) {
                form.option(each.key, Page::tr("Action"), form[each.member], toQtList(actions));
                continue;
            }
            // Without it the expectation would have no form, and the field would vanish under the user's hands.
            Row& row = form.code(each.key, Page::tr("Expression"), form[each.member]);
            row.apply = [apply = row.apply](const QString& text) {
                return text.isEmpty() ? Page::tr("Enter an expression.") : apply(text);
            };
        }
        addSome(form, "arguments", Page::tr("With an argument…"),
                parametersOf(m_vocabulary.actions, now.starts + now.running + now.aborted + now.neverStarts),
                form[&Expectation::arguments]);
        if (kind == "starts" || kind == "aborted" || now.times)
            form.number("times", Page::tr("Times"), form[&Expectation::times], Page::tr("at least once"));
        if (!isFirst || now.then)
            form.toggle("then", Page::tr("After the one before"), form[&Expectation::then]);
        form.number("tick", Page::tr("At tick"), form[&Expectation::tick], Page::tr("any"));
        form.number("from", Page::tr("Or from tick"), form[&Expectation::from], "0");
        form.number("by", Page::tr("Up to tick"), form[&Expectation::by], Page::tr("the last"));
        form.notes();
        if (now.nothingElse || !now.except.empty())
            form.choices("except", Page::tr("These may start all the same"), form[&Expectation::except], actions);
    }

    Page& m_page;
    const Form<BrainTest>& m_form;
    const BrainTest& m_test;
    const Vocabulary& m_vocabulary;
    ValueRows m_values;
};

} // namespace

void describeBrainTest(Page& page, const Place& place) {
    auto opened = openForm(page, wholeProject(page)[&Project::tests], place, Page::tr("brain test"));
    if (!opened)
        return;
    Form<BrainTest>& form = *opened;
    form.place = Place{}.in("test", place.item);
    QStringList kinds;
    for (const Kind& kind : page.resolved().kinds)
        if (!kind.brain.empty())
            kinds << toQt(kind.name);
    form.option("kind", Page::tr("Kind"), form[&BrainTest::kind], kinds);
    form.number("ticks", Page::tr("Ticks"), form[&BrainTest::ticks]);
    form.number("time_step", Page::tr("Time a tick"), form[&BrainTest::timeStep]);
    form.number("seed", Page::tr("Seed"), form[&BrainTest::seed]);
    const TestPage parts(form);
    parts.addParameters(form, form[&BrainTest::parameters]);
    form.notes();
    addRunButton(page);
    page.heading(Page::tr("The others in it")).place = form.placeOf("entities");
    form.nameList("entity", form[&BrainTest::entities], Page::tr("Add someone"), "other");
    parts.addTimeline();
    parts.addExpectations();
}

} // namespace nerve::ui
