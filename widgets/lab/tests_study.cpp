// The project's scenario tests, each with its state and a run that shows why.
#include "core/base/text.h"
#include "core/lab/test_runner.h"
#include "widgets/debugger/workspace.h"
#include "widgets/lab/result_table.h"
#include "widgets/lab/studies.h"
#include "widgets/lab/study.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QRegularExpression>

#include <map>

namespace nerve::ui {
namespace {

using TestName = std::pair<std::string, std::string>; // its scenario's and its own

using Tally = std::map<std::optional<bool>, int>; // by whether they passed, if they have run

struct TestOutcome {
    std::vector<lab::Verdict> verdicts;
    QString error;
};

struct TestRun {
    std::shared_ptr<const Project> project;
    std::vector<TestName> wanted;
    std::map<TestName, TestOutcome> outcomes;
    std::uint64_t runs = 0;
    std::uint64_t mostRuns = 0;
};

// The first that the expectation names.
std::string agentIn(const std::string& expectation, const Scenario& scenario) {
    static const QRegularExpression word(R"(\w+)");
    for (const QRegularExpressionMatch& match : word.globalMatch(toQt(expectation)))
        if (std::string name = match.captured().toStdString(); findNamed(scenario.agents, name))
            return name;
    return {};
}

// Where it first went wrong, or else its first seed. A comparison stands for its higher variant.
RunLink linkOf(const TestRun& run, const lab::Verdict& verdict, std::size_t comparison) {
    const Scenario& scenario = *findNamed(run.project->scenarios, verdict.scenario);
    const ScenarioTest& test = *findNamed(scenario.tests, verdict.test);
    if (verdict.breach)
        return {run.project, verdict.setup, verdict.breach->tick, agentIn(verdict.breach->expectation, scenario)};
    const std::vector<Variant> variants = lab::variantsOf(test);
    const std::string& variant = verdict.isComparison ? test.compare[comparison].higher : verdict.name;
    RunLink link{run.project, lab::setupOf(scenario, test, *findNamed(variants, variant))};
    link.setup.seed = test.firstSeed;
    return link;
}

class TestsStudy : public Study {
    Q_DECLARE_TR_FUNCTIONS(TestsStudy)
public:
    TestsStudy(RunOpener& opener, std::function<void(int, int)> tell)
        : Study(opener, "tests",
                {tr("Tests"), tr("Plays the scenarios' tests. A click on a result opens its run, where it went wrong."),
                 tr("Run the tests"),
                 tr("No scenario has a test yet.\nStop the debugger where an agent does the right thing, and choose "
                    "Run, Keep this moment as a test.")}),
          m_tell(std::move(tell)), m_scope(new QComboBox),
          m_table(new ResultTable("scenarioTests", tr("Scenario tests"))) {
        m_scope->addItems({tr("All scenarios"), tr("The chosen scenario")});
        addField(new FormField("testScope", tr("Tests of"), m_scope));
        connect(m_scope, &QComboBox::activated, this, [this] { present(); });
        m_table->setColumns({tr("State"), tr("Scenario"), tr("Test"), tr("Result"), tr("Run"), {}}, 3);
        m_table->wrapTexts();
        results().addWidget(m_table, 1);
    }

private:
    bool minds(const Place&) const override { return true; }
    void forget() override { m_run = {}; }
    void followState() override { present(); }

    bool isListed(const Scenario& each) const { return m_scope->currentIndex() == 0 || each.name == scenario(); }

    void start() override {
        TestRun begun{std::make_shared<const Project>(workspace().project())};
        for (const Scenario& each : begun.project->scenarios) {
            for (const ScenarioTest& test : isListed(each) ? each.tests : std::vector<ScenarioTest>()) {
                begun.wanted.emplace_back(each.name, test.name);
                begun.mostRuns += test.seeds * (test.variants.size() + 1);
            }
        }
        if (begun.wanted.empty())
            return refuse(tr("There is no test to run."));
        m_run = begun;
        launch([this, begun](BackgroundJob& job) { runAll(begun, job); });
        setSubject(*begun.project, {});
        setProgress(0, begun.mostRuns);
    }

    // On the job's thread.
    void runAll(TestRun soFar, BackgroundJob& job) {
        const auto tell = [&] {
            job.post([this, soFar] {
                m_run = soFar;
                setProgress(soFar.runs, soFar.mostRuns);
                present();
                tellTally();
            });
        };
        const auto goesOn = [&] {
            if (job.wantsNews())
                tell();
            ++soFar.runs;
            return !job.isStopped();
        };
        for (const TestName& name : soFar.wanted) {
            TestOutcome outcome;
            outcome.error = sentencesOf(
                lab::runTests(*soFar.project, {.scenario = name.first, .test = name.second, .goesOn = goesOn},
                              [&](const lab::Verdict& verdict) { outcome.verdicts.push_back(verdict); }));
            if (job.isStopped())
                break;
            soFar.outcomes[name] = std::move(outcome);
        }
        tell();
    }

    // As `nerve test` counts: a result for each variant and each comparison.
    static void count(const TestOutcome& outcome, Tally& tally) {
        tally[false] += outcome.error.isEmpty() ? 0 : 1;
        for (const lab::Verdict& verdict : outcome.verdicts)
            ++tally[verdict.passed];
    }

    void tellTally() const {
        std::size_t tests = 0;
        for (const Scenario& each : m_run.project->scenarios)
            tests += each.tests.size();
        if (m_run.outcomes.size() < tests || !(essenceOf(*m_run.project, {}) == essenceOf(workspace().project(), {})))
            return;
        Tally tally;
        for (const auto& [name, outcome] : m_run.outcomes)
            count(outcome, tally);
        m_tell(tally[true], tally[true] + tally[false]);
    }

    ResultCell stateOf(bool passed) const {
        return {.text = passed ? tr("Passed") : tr("Failed"),
                .colour = isOutdated() ? &Colours::muted
                          : passed     ? &Colours::success
                                       : &Colours::failure,
                .icon = passed ? "success" : "failure"};
    }

    // One for each verdict. Gives whether the test has passed, if it has run.
    std::optional<bool> addRows(const TestName& name, std::vector<ResultRow>& rows) const {
        const auto add = [&](ResultCell state, const QString& test, const QString& result, ResultCell run) {
            const auto edit = [this, name] {
                workspace().selection().select({"scenario", name.first, "test", name.second});
            };
            rows.push_back(
                {std::move(state), {toQt(name.first)}, {test}, {result}, std::move(run), {tr("Edit"), edit}});
        };
        const QString title = toQt(name.second);
        const auto found = m_run.outcomes.find(name);
        if (found == m_run.outcomes.end()) {
            const bool waits = isRunning() && std::ranges::count(m_run.wanted, name) > 0;
            add({.text = waits ? tr("Waiting") : tr("Not run"), .colour = &Colours::muted, .icon = "wait"}, title, {},
                {});
            return std::nullopt;
        }
        const TestOutcome& outcome = found->second;
        bool hasPassed = outcome.error.isEmpty();
        if (!hasPassed)
            add({.text = tr("Cannot run"), .colour = &Colours::failure, .icon = "error"}, title,
                outcome.error.section('\n', 0, 0), {});
        for (std::size_t comparisons = 0; const lab::Verdict& verdict : outcome.verdicts) {
            RunLink link = linkOf(m_run, verdict, verdict.isComparison ? comparisons++ : 0);
            QString result = toQt(verdict.summary);
            if (verdict.breach && !verdict.passed)
                result = tr("%1: expected %2, but %3")
                             .arg(result, toQt(verdict.breach->expectation), toQt(verdict.breach->cause));
            if (verdict.name != lab::asWritten)
                result.prepend(toQt(verdict.name) + ": ");
            const QString where = verdict.breach ? tr("seed %1, tick %2").arg(link.setup.seed).arg(link.tick)
                                                 : tr("seed %1").arg(link.setup.seed);
            add(stateOf(verdict.passed), title, result, {where, opening(std::move(link))});
            hasPassed = hasPassed && verdict.passed;
        }
        return hasPassed;
    }

    void present() {
        std::vector<ResultRow> rows;
        std::ptrdiff_t failedRows = 0;
        Tally counts;
        bool hasTests = false;
        for (const Scenario& each : workspace().project().scenarios) {
            hasTests = hasTests || !each.tests.empty();
            for (const ScenarioTest& test : each.tests) {
                if (!isListed(each))
                    continue;
                const std::ptrdiff_t first = std::ssize(rows);
                const std::optional<bool> hasPassed = addRows({each.name, test.name}, rows);
                if (hasPassed)
                    count(m_run.outcomes.at({each.name, test.name}), counts);
                else
                    ++counts[std::nullopt];
                // Those that failed come first.
                if (!hasPassed.value_or(true))
                    failedRows =
                        std::rotate(rows.begin() + failedRows, rows.begin() + first, rows.end()) - rows.begin();
            }
        }
        QStringList parts;
        for (const auto& [state, words] :
             {std::pair(std::optional(false), tr("%1 failed")), std::pair(std::optional(true), tr("%1 passed")),
              std::pair(std::optional<bool>(), tr("%1 not run"))})
            if (counts[state] > 0)
                parts << words.arg(counts[state]);
        setTitle(parts.isEmpty() ? tr("This scenario has no tests") : tr("Tests: %1").arg(parts.join(", ")));
        m_table->setRows(std::move(rows));
        showResults(hasTests);
    }

    std::function<void(int, int)> m_tell;
    QComboBox* m_scope;
    ResultTable* m_table;
    TestRun m_run;
};

} // namespace

Study* makeTestsStudy(RunOpener& opener, std::function<void(int, int)> tell) {
    return new TestsStudy(opener, std::move(tell));
}

} // namespace nerve::ui
