// The button that runs the selected test off the interface's thread, and the verdicts below it.
#include "core/base/text.h"
#include "core/lab/brain/brain_tests.h"
#include "widgets/debugger/workspace.h"
#include "widgets/inspector/pages.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTimer>

#include <atomic>
#include <future>

namespace nerve::ui {
namespace {

struct Outcome {
    QStringList lines;
    bool hasPassed = true;
};

QStringList wordsOf(const lab::Verdict& verdict) {
    constexpr std::size_t mostLogged = 12;
    const std::optional<lab::Breach>& breach = verdict.breach;
    const QString cause = breach
                              ? Page::tr("at tick %1: expected %2, but %3.")
                                    .arg(QString::number(breach->tick), toQt(breach->expectation), toQt(breach->cause))
                              : QString();
    const QString summary = toQt(verdict.summary);
    QStringList lines;
    if (verdict.isOfBrain()) {
        lines << (breach ? Page::tr("It fails %1").arg(cause) : Page::tr("It passes: it %1.").arg(summary));
    } else {
        const QString subject = verdict.name == lab::asWritten ? Page::tr("It") : toQt(quote(verdict.name));
        lines << (verdict.passed ? Page::tr("%1 passes: %2.") : Page::tr("%1 fails: %2.")).arg(subject, summary);
        if (breach && !verdict.passed)
            lines << Page::tr("On seed %1, %2").arg(QString::number(breach->seed), cause);
    }
    for (std::size_t i = 0; i < std::min(verdict.log.size(), mostLogged); ++i)
        lines << Page::tr("tick %1: %2").arg(QString::number(verdict.log[i].tick), toQt(verdict.log[i].text));
    return lines;
}

Outcome runTest(const Project& project, const lab::TestFilter& filter) {
    Outcome outcome;
    const auto note = [&](const lab::Verdict& verdict) {
        outcome.lines << wordsOf(verdict);
        outcome.hasPassed = outcome.hasPassed && verdict.passed;
    };
    const Diagnostics errors =
        filter.scenario.empty() ? lab::runBrainTests(project, filter, note) : lab::runTests(project, filter, note);
    if (errors.hasErrors())
        return {{Page::tr("It cannot run: %1").arg(toQt(errors.errorText()).section('\n', 0, 0))}, false};
    return outcome;
}

// An edit stops the run, and takes the verdict away.
class RunButton : public QWidget {
public:
    explicit RunButton(Workspace& workspace)
        : m_workspace(workspace), m_button(new QPushButton(Page::tr("Run the test"))),
          m_verdict(plainLabel({}, "muted")) {
        nameWidget(*m_button, "runTest", m_button->text());
        m_verdict->setObjectName("testVerdict");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(m_button);
        column->addWidget(m_verdict);
        m_verdict->hide();
        setFocusProxy(m_button);
        setFocusPolicy(Qt::StrongFocus);
        connect(m_button, &QPushButton::clicked, this, &RunButton::startOrStop);
        connect(&m_poll, &QTimer::timeout, this, &RunButton::collect);
        connect(&workspace.document(), &Document::changed, this, [this] {
            m_isStopped = true;
            m_verdict->hide();
        });
    }

    ~RunButton() override { m_isStopped = true; }

private:
    void startOrStop() {
        m_isStopped = m_poll.isActive();
        if (m_isStopped)
            return;
        const Place place = inspectedPlace(m_workspace.selection().place());
        const bool isOfScenario = place.section == "scenario";
        const Diagnostics& problems = m_workspace.document().problems();
        if (isOfScenario && problems.hasErrors())
            return present({{Page::tr("It cannot run while Problems lists an error.")}, false});
        m_runs = 0;
        m_verdict->hide();
        m_run = std::async(std::launch::async, runTest, m_workspace.project(),
                           lab::TestFilter{.scenario = isOfScenario ? place.item : "",
                                           .test = isOfScenario ? place.partId : place.item,
                                           .goesOn = [this] {
                                               ++m_runs;
                                               return !m_isStopped;
                                           }});
        m_poll.start(15);
    }

    void collect() {
        if (m_run.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return m_button->setText(Page::tr("Stop, at run %1").arg(std::max(1, m_runs.load())));
        m_poll.stop();
        m_button->setText(Page::tr("Run the test"));
        if (const Outcome outcome = m_run.get(); !m_isStopped)
            present(outcome);
    }

    void present(const Outcome& outcome) {
        m_verdict->setText(outcome.lines.join('\n'));
        setTone(*m_verdict, outcome.hasPassed ? "muted" : "error");
        m_verdict->show();
    }

    Workspace& m_workspace;
    QPushButton* m_button;
    QLabel* m_verdict;
    QTimer m_poll;
    std::atomic<bool> m_isStopped = false;
    std::atomic<int> m_runs = 0;
    std::future<Outcome> m_run; // last, as it waits for the thread that reads the two above
};

} // namespace

void addRunButton(Page& page) {
    page.field(Row::Kind::view, "run", {}, {}, {}).makeView = [workspace = &page.workspace()]() -> QWidget* {
        return new RunButton(*workspace);
    };
}

} // namespace nerve::ui
