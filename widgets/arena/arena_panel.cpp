#include "widgets/arena/arena_panel.h"

#include "widgets/arena/arena_view.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAbstractItemView>
#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

namespace nerve::ui {
namespace {

QToolButton* buttonFor(QAction* action, const char* name) {
    action->setObjectName(name);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    button->setFont(textFont(12));
    button->setFixedHeight(26);
    nameWidget(*button, action->objectName() + "Button", action->iconText());
    return button;
}

} // namespace

ArenaPanel::ArenaPanel(Workspace& workspace)
    : m_workspace(workspace), m_view(new ArenaView(workspace)), m_agents(new QComboBox), m_searches(new QComboBox),
      m_recording(new QWidget), m_count(plainLabel({}, "warning")), m_takeOver(new QAction(tr("&Take over"), this)),
      m_keep(new QAction(tr("&Keep as scenario"), this)), m_clear(new QAction(tr("C&lear the inputs"), this)) {
    nameWidget(*this, "arenaPanel", tr("Arena and its controls"));
    setWindowTitle(tr("Arena"));
    nameWidget(*m_agents, "agent", tr("Selected agent"));
    nameWidget(*m_searches, "searchChoice", tr("Places to draw"));
    nameWidget(*m_recording, "recording", tr("Recorded inputs"));
    nameWidget(*m_count, "inputCount", tr("Number of recorded inputs"));
    m_agents->setToolTip(tr("Whose mind the canvas, the tables and the plots show"));
    m_agents->setPlaceholderText(tr("No agent"));
    m_agents->setFont(textFont(12));
    m_agents->setFixedHeight(26);
    m_agents->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_agents->setMaxVisibleItems(20);
    m_searches->setToolTip(tr("The assessment whose places are drawn"));
    m_searches->setFont(textFont(12));
    m_searches->setFixedHeight(26);
    m_searches->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_count->setToolTip(tr("What you did is replayed in every run of this scenario, until you clear it."));
    m_takeOver->setShortcut(Qt::CTRL | Qt::Key_T);
    m_takeOver->setShortcutContext(Qt::ApplicationShortcut);
    m_keep->setToolTip(tr("Add a copy of this scenario that replays what you did"));
    m_clear->setIconText(tr("Clear"));
    m_clear->setToolTip(tr("Forget what you did, and start again"));

    auto* picking = new QHBoxLayout;
    picking->setContentsMargins(6, 4, 6, 4);
    picking->setSpacing(4);
    picking->addWidget(m_agents, 1);
    picking->addWidget(m_searches, 1);
    m_searches->hide();
    picking->addWidget(buttonFor(m_takeOver, "takeOver"));
    auto* keeping = new QHBoxLayout(m_recording);
    keeping->setContentsMargins(10, 0, 6, 4);
    keeping->setSpacing(4);
    keeping->addWidget(m_count, 1);
    keeping->addWidget(buttonFor(m_keep, "keepAsScenario"));
    keeping->addWidget(buttonFor(m_clear, "clearInputs"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(picking);
    column->addWidget(m_recording);
    column->addWidget(m_view, 1);

    Playhead* playhead = &workspace.playhead();
    connect(m_agents, &QComboBox::activated, this, [this, playhead](int index) {
        m_workspace.selectEntity(m_agents->itemData(index).toInt());
        if (!playhead->played().empty())
            m_view->setFocus();
    });
    connect(m_searches, &QComboBox::activated, this, [this](int index) {
        m_view->showSearch(index == 0 ? std::string() : m_searches->itemText(index).toStdString());
    });
    connect(&workspace, &Workspace::mindChanged, this, &ArenaPanel::refreshSearches);
    connect(m_takeOver, &QAction::triggered, this, [this, playhead] {
        if (playhead->played().empty())
            playhead->takeOver(m_workspace.agent());
        else
            playhead->giveBack();
    });
    connect(m_keep, &QAction::triggered, this, &ArenaPanel::keep);
    connect(m_clear, &QAction::triggered, playhead, &Playhead::clearInputs);
    connect(&workspace, &Workspace::mindChanged, this, &ArenaPanel::refreshAgents);
    connect(&workspace, &Workspace::mindChanged, this, &ArenaPanel::refreshActions);
    connect(playhead, &Playhead::controlChanged, this, &ArenaPanel::refreshActions);
    connect(playhead, &Playhead::stateChanged, m_view, qOverload<>(&QWidget::update));
    // Its entries go by index, which another run gives to others.
    connect(playhead, &Playhead::runChanged, m_agents, &QComboBox::hidePopup);
    refreshActions();
}

void ArenaPanel::refreshAgents() {
    if (m_agents->view()->isVisible())
        return;
    const Playhead& playhead = m_workspace.playhead();
    const std::vector<debug::EntityInfo>& entities = playhead.info().entities;
    QList<int> listed;
    for (int i = 0; i < std::ssize(entities); ++i)
        if (playhead.frame().entities[i].mind || i == m_workspace.agent())
            listed << i;
    const auto rank = [&](int entity) { return entities[entity].isDirector ? 0 : entities[entity].isSquad ? 1 : 2; };
    std::stable_sort(listed.begin(), listed.end(), [&](int a, int b) { return rank(a) < rank(b); });
    bool isSame = listed.size() == m_agents->count();
    for (int row = 0; isSame && row < listed.size(); ++row)
        isSame = m_agents->itemData(row).toInt() == listed[row] &&
                 m_agents->itemText(row) == m_workspace.entityName(listed[row]);
    if (!isSame) {
        m_agents->clear();
        for (const int entity : listed)
            m_agents->addItem(entities[entity].isBodiless() ? icon("rules") : entityIcon(entity),
                              m_workspace.entityName(entity), entity);
    }
    m_agents->setCurrentIndex(static_cast<int>(listed.indexOf(m_workspace.agent())));
}

void ArenaPanel::refreshSearches() {
    if (m_searches->view()->isVisible())
        return;
    QStringList names{tr("places in use")};
    if (const debug::Mind* mind = m_workspace.mind())
        for (const debug::AssessmentTable& table : mind->assessments)
            if (table.isOfPlaces)
                names << toQt(table.name);
    m_searches->clear();
    m_searches->addItems(names);
    m_searches->setCurrentIndex(std::max(0, static_cast<int>(names.indexOf(toQt(m_view->search())))));
    m_searches->setVisible(names.size() > 2);
}

void ArenaPanel::refreshActions() {
    const Playhead& playhead = m_workspace.playhead();
    const bool isPlaying = !playhead.played().empty();
    const QString key = m_takeOver->shortcut().toString(QKeySequence::NativeText);
    m_takeOver->setText(isPlaying ? tr("&Give back") : tr("&Take over"));
    m_takeOver->setToolTip(
        isPlaying ? tr("Let the agent obey its brain again (%1)").arg(key)
                  : tr("Play the selected agent yourself from this tick on; later ticks are dropped (%1)").arg(key));
    m_takeOver->setEnabled(isPlaying || playhead.canTakeOver(m_workspace.agent()));
    const std::size_t count = playhead.inputs().size();
    m_count->setText(count == 1 ? tr("1 input") : tr("%1 inputs").arg(count));
    m_recording->setVisible(count > 0);
    m_keep->setEnabled(count > 0);
    m_clear->setEnabled(count > 0);
}

void ArenaPanel::keep() {
    Playhead& playhead = m_workspace.playhead();
    Command command = keepAsScenario(m_workspace.project(), playhead.setup().scenario, playhead.inputs());
    if (command.steps.empty())
        return;
    const std::string name = command.change.item;
    // A scenario has no seed of its own, and with another the same inputs meet another run.
    const QString help = tr("%1, as a person played it. Run it with the seed %2.")
                             .arg(toQt(playhead.setup().scenario), QString::number(playhead.setup().seed));
    command.replace(
        [index = m_workspace.project().scenarios.size()](Project & project) -> auto& {
            return project.scenarios[index].help;
        },
        help.toStdString());
    m_workspace.document().apply(std::move(command));
    playhead.setScenario(name);
    m_workspace.selection().select({"scenario", name});
}

} // namespace nerve::ui
