#include "widgets/why/why_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/value_menu.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/why/flip_card.h"
#include "widgets/why/reason_tree.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>

namespace nerve::ui {
namespace {

using Shared = std::shared_ptr<const debug::Explanation>;

Shared explainIn(debug::Recording* recording, int tick, const std::string& agent, const std::string& node) {
    if (!recording)
        return nullptr;
    const int entity = indexOfNamed(recording->info().entities, agent);
    return std::make_shared<const debug::Explanation>(
        tick >= recording->reach() ? debug::Explanation{.silence = WhyPanel::tr("it has ended by now").toStdString()}
        : entity < 0 ? debug::Explanation{.silence = WhyPanel::tr("%1 is not in it").arg(toQt(agent)).toStdString()}
                     : debug::explain(recording->replay(), {tick, entity, node}));
}

std::vector<int> reasonsOf(const debug::Explanation& explanation) {
    std::vector<int> all = explanation.steps;
    all.insert(all.end(), explanation.assessments.begin(), explanation.assessments.end());
    return all;
}

// Those of the one that the other lacks, or where it went otherwise; all, if that leaves none.
std::vector<int> stepsApart(const debug::Explanation& one, const debug::Explanation& other) {
    std::vector<int> steps = one.steps;
    std::erase_if(steps, [&](int step) {
        const debug::Reason& own = one.reasons[step];
        return own.result == debug::NodeResult::skipped || std::ranges::any_of(other.steps, [&](int each) {
                   const debug::Reason& same = other.reasons[each];
                   return std::tie(own.graph, own.node, own.result) == std::tie(same.graph, same.node, same.result) &&
                          (own.result != debug::NodeResult::running || own.detail == same.detail);
               });
    });
    return steps.empty() ? one.steps : steps;
}

} // namespace

std::optional<debug::Divergence> divergenceOf(Workspace& workspace) {
    const Playhead& playhead = workspace.playhead();
    const RunView* other = playhead.hasBegun() ? playhead.baseline() : nullptr;
    return other ? debug::firstDivergence(other->info, other->history, playhead.info(), playhead.history(),
                                          workspace.selection().agent())
                 : std::nullopt;
}

WhyPanel::WhyPanel(Workspace& workspace)
    : HintedPanel("why", tr("Why")), m_workspace(workspace), m_headline(plainLabel({}, "")),
      m_past(plainLabel({}, "muted")), m_comparison(plainLabel({}, "warning")), m_goToDifference(new QPushButton),
      m_tree(new ReasonTree), m_flips(new FlipCard(workspace.playhead())) {
    nameWidget(*m_headline, "decision", tr("The decision"));
    nameWidget(*m_past, "decisionPast", tr("Its tick, and what came before"));
    nameWidget(*m_comparison, "comparison", tr("How the two runs differ"));
    nameWidget(*m_goToDifference, "goToDifference", tr("Go to the first difference"));
    setTone(*m_goToDifference, "link");
    m_goToDifference->setFont(textFont(12));
    m_goToDifference->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_headline->setFont(textFont(13, QFont::DemiBold));
    m_tree->setMinimumHeight(60);
    auto* head = new QVBoxLayout;
    head->setContentsMargins(10, 0, 8, 0);
    head->setSpacing(2);
    for (QWidget* part : std::initializer_list<QWidget*>{m_headline, m_past, m_comparison, m_goToDifference})
        head->addWidget(part);
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(8, 0, 8, 0);
    foot->addWidget(m_flips);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(2, 8, 0, 8);
    column->setSpacing(4);
    column->addLayout(head);
    column->addWidget(m_tree, 1);
    column->addLayout(foot);
    offerValues(*m_tree, workspace, [this](const QTreeWidgetItem* item, int) {
        const debug::Reason* reason = m_tree->reasonOf(item);
        return reason ? toQt(reason->series) : QString();
    });

    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (const debug::Reason* reason = m_tree->reasonOf(item); reason && m_tree->hasFocus())
            visit(*reason);
    });
    connect(m_goToDifference, &QPushButton::clicked, this, [this] {
        if (const std::optional<debug::Divergence> divergence = divergenceOf(m_workspace)) {
            m_workspace.selectEntity(indexOfNamed(m_workspace.playhead().info().entities, divergence->agent));
            m_workspace.playhead().seek(divergence->tick);
        }
    });
    connect(&workspace, &Workspace::mindChanged, this, &WhyPanel::ask);
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        // A seek is followed by its frame.
        if (const Playhead& playhead = m_workspace.playhead();
            playhead.wantedTick() == playhead.tick() || playhead.state() == Playhead::State::continuing)
            ask();
    });
    connect(&workspace.selection(), &Selection::placeSelected, this, [this] {
        const std::optional<std::string> node = m_workspace.selection().node();
        const std::string asked = node ? m_workspace.selection().graph() + '/' + *node : std::string();
        if (m_isVisiting || std::exchange(m_node, asked) == asked)
            return;
        m_nodeAgent = m_workspace.selection().agent();
        ask();
    });
    setHint(workspace.whyNoMind());
}

void WhyPanel::showEvent(QShowEvent*) {
    ask();
}

// The canvas goes to the node, and the list stays as it is.
void WhyPanel::visit(const debug::Reason& reason) {
    const Graph* graph = findNamed(m_workspace.project().graphs, reason.graph);
    if (!graph || !graph->find(reason.node))
        return;
    const QScopedValueRollback visiting(m_isVisiting, true);
    m_workspace.selection().select(nodePlace(reason.graph, reason.node));
}

void WhyPanel::ask() {
    Playhead& playhead = m_workspace.playhead();
    if (!playhead.hasBegun() || m_workspace.agent() < 0) {
        m_flips->search(nullptr);
        return setHint(m_workspace.whyNoMind());
    }
    m_isStale = true;
    if (playhead.state() == Playhead::State::continuing)
        return setHint(tr("The run goes on. Pause it to see why."));
    if (!isVisible() || m_askedIn == playhead.generation())
        return;
    m_isStale = false;
    m_askedIn = playhead.generation();
    // A node that was selected for another agent is no question about this one.
    const bool isOwnNode = std::ranges::any_of(
        m_workspace.agentsGraphs(), [&](const std::string& graph) { return m_node.starts_with(graph + '/'); });
    const auto job = [tick = playhead.tick(), agent = m_workspace.selection().agent(),
                      node = isOwnNode || m_nodeAgent == m_workspace.selection().agent() ? m_node : std::string()](
                         RunWorker& worker) {
        return Answers{explainIn(worker.recording(), tick, agent, node), explainIn(worker.baseline(), tick, agent, {})};
    };
    playhead.inspect(this, job, [this](const Answers& answers) {
        m_askedIn.reset();
        if (answers.own && m_workspace.playhead().hasBegun())
            present(answers);
        if (m_isStale)
            ask();
    });
}

void WhyPanel::showComparison() {
    const Playhead& playhead = m_workspace.playhead();
    const RunView* other = playhead.baseline();
    const std::optional<debug::Divergence> divergence = divergenceOf(m_workspace);
    const bool isThere =
        divergence && divergence->tick == playhead.tick() && divergence->agent == m_workspace.selection().agent();
    m_comparison->setVisible(other != nullptr);
    m_goToDifference->setVisible(divergence && !isThere);
    if (divergence) {
        m_comparison->setText(isThere ? tr("This is the first decision that differs.")
                                      : tr("The runs first differ at tick %1, for %2.")
                                            .arg(QString::number(divergence->tick), toQt(divergence->agent)));
        m_goToDifference->setText(divergence->tick == playhead.tick()
                                      ? tr("Show %1").arg(toQt(divergence->agent).replace('&', "&&"))
                                      : tr("Go to tick %1").arg(divergence->tick));
    } else if (other) {
        m_comparison->setText(
            tr("No decision differs up to tick %1.")
                .arg(std::max(0, std::min(other->history.lastTick(), playhead.history().lastTick()))));
    }
}

void WhyPanel::present(const Answers& answers) {
    const Playhead& playhead = m_workspace.playhead();
    const debug::Explanation& own = *answers.own;
    const bool differs = answers.other && answers.other->decision.key != own.decision.key;
    if (!own.silence.empty() && !differs) {
        m_flips->search(nullptr);
        return setHint(m_workspace.mind() ? toQt(own.silence) + '.' : m_workspace.whyNoMind());
    }
    setHint({});
    const auto inWords = [](const debug::Explanation& each) {
        return toQt(each.silence.empty() ? each.decision.text() : each.silence);
    };
    const QString past = toQt(debug::describePast(playhead.history(), own.question.agent, own.question.tick));
    m_headline->setText(own.silence.empty() ? m_workspace.entityName(own.question.agent) + ": " + inWords(own)
                                            : inWords(own));
    m_headline->setToolTip(plainToolTip(toQt(join(own.paths, "\n"))));
    m_past->setText(tr("tick %1").arg(own.question.tick) + (past.isEmpty() ? QString() : " · " + past));
    showComparison();
    std::vector<ReasonTree::Section> sections;
    if (own.answer >= 0)
        sections.push_back(
            {own.isAnsweredNodeIdle ? tr("Why not?") : tr("The selected node"), answers.own, {own.answer}});
    if (differs) {
        // The first step that differs is the cause, and the rest follows from it.
        const auto cause = [](std::vector<int> steps) {
            steps.resize(std::min<std::size_t>(steps.size(), 1));
            return steps;
        };
        sections.push_back({tr("This run"), answers.own, cause(stepsApart(own, *answers.other))});
        sections.push_back({tr("The other run: %1").arg(inWords(*answers.other)), answers.other,
                            cause(stepsApart(*answers.other, own))});
    }
    sections.push_back({sections.empty() ? QString() : tr("The whole tick"), answers.own, reasonsOf(own)});
    if (differs && answers.other->silence.empty())
        sections.push_back({tr("The whole tick of the other run"), answers.other, reasonsOf(*answers.other)});
    m_tree->present(std::move(sections));
    m_flips->search(playhead.isMoving() || !own.silence.empty() ? nullptr : answers.own);
}

} // namespace nerve::ui
