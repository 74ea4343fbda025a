#include "widgets/debugger/transport_bar.h"

#include "core/base/text.h"
#include "widgets/debugger/banner.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QMenu>
#include <QSpinBox>
#include <QStylePainter>
#include <QToolButton>

#include <limits>

namespace nerve::ui {
namespace {

// Its entries are bare names, so that typing the start of one finds it.
class ScenarioBox : public QComboBox {
public:
    void showPopup() override {
        view()->setMinimumWidth(std::min(480, view()->sizeHintForColumn(0) + 30));
        QComboBox::showPopup();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const int room = width() - 42;
        const QString titled = currentIndex() < 0       ? placeholderText()
                               : currentData().toBool() ? currentText()
                                                        : TransportBar::tr("Scenario: %1").arg(currentText());
        option.currentText = fontMetrics().horizontalAdvance(titled) <= room
                                 ? titled
                                 : fontMetrics().elidedText(currentText(), Qt::ElideMiddle, room);
        QStylePainter painter(this);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

} // namespace

TransportBar::TransportBar(Workspace& workspace)
    : QToolBar(tr("Transport")), m_workspace(workspace), m_menu(new QMenu(tr("&Run"), this)),
      m_scenarios(new ScenarioBox), m_banner(new Banner(workspace)) {
    nameWidget(*this, "transport", tr("Transport"));
    setMovable(false);
    setIconSize({16, 16});
    toggleViewAction()->setVisible(false);
    addSetup();
    addTransport();
    addSpeed();
    addWidget(m_banner);
    connect(&workspace.document(), &Document::changed, this, &TransportBar::refreshScenarios);
    connect(&workspace.playhead(), &Playhead::stateChanged, this, &TransportBar::refreshActions);
    connect(&workspace.playhead(), &Playhead::frameChanged, this, &TransportBar::refreshActions);
    refreshActions();
}

void TransportBar::addTransportButton(QAction* action) {
    addButton(action, m_afterSteps);
}

QToolButton* TransportBar::addButton(QAction* action, QAction* before) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    button->setMinimumWidth(34);
    button->setFixedHeight(28);
    nameWidget(*button, action->objectName() + "Button", action->iconText());
    insertWidget(before, button);
    return button;
}

void TransportBar::addSetup() {
    nameWidget(*m_scenarios, "scenario", tr("Scenario"));
    m_scenarios->setFixedSize(190, 28);
    m_scenarios->setMaxVisibleItems(25);
    m_scenarios->setPlaceholderText(tr("No scenario"));
    connect(m_scenarios, &QComboBox::activated, this, [this](int index) {
        if (const std::vector<Scenario>& scenarios = m_workspace.project().scenarios; index < std::ssize(scenarios))
            m_workspace.playhead().setScenario(scenarios[index].name);
        else
            m_workspace.playhead().returnToGame();
    });
    addWidget(m_scenarios);

    auto* seed = new QSpinBox;
    nameWidget(*seed, "seed", tr("Seed"));
    seed->setToolTip(tr("The same seed always gives the same run."));
    seed->setPrefix(tr("Seed: "));
    seed->setRange(0, std::numeric_limits<int>::max());
    seed->setValue(1);
    seed->setButtonSymbols(QAbstractSpinBox::NoButtons);
    seed->setFixedSize(92, 28);
    connect(seed, &QSpinBox::valueChanged, this, [this](int value) { m_workspace.playhead().setSeed(value); });
    // A recording or a study's run brings its own.
    connect(&m_workspace.playhead(), &Playhead::runChanged, seed, [this, seed] {
        const QSignalBlocker quiet(seed);
        seed->setEnabled(!m_workspace.playhead().tape());
        const auto now =
            static_cast<int>(std::min<std::uint64_t>(m_workspace.playhead().setup().seed, seed->maximum()));
        // Setting the same one would disturb the typing.
        if (now != seed->value())
            seed->setValue(now);
        seed->setFixedWidth(std::max(92, seed->fontMetrics().horizontalAdvance(seed->text()) + 28));
    });
    addWidget(seed);
}

void TransportBar::addTransport() {
    Playhead* playhead = &m_workspace.playhead();
    const auto add = [&](const char* name, const QString& text, const char* iconName, const QKeySequence& key,
                         const auto& run) {
        QAction* action = m_menu->addAction(icon(iconName), text);
        action->setObjectName(name);
        action->setShortcut(key);
        action->setShortcutContext(Qt::ApplicationShortcut);
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, playhead, run);
        addButton(action);
        return action;
    };
    m_restart = add("restart", tr("&Restart"), "restart", Qt::SHIFT | Qt::Key_F5, &Playhead::restart);
    m_stepBack = add("stepBack", tr("Step &back"), "step-back", Qt::SHIFT | Qt::Key_F10, [=] { playhead->step(-1); });
    m_play = add("play", tr("&Play or pause"), "play", Qt::Key_F5, [this, playhead] {
        if (playhead->state() == Playhead::State::blocked)
            emit m_banner->problemsRequested();
        else if (playhead->isMoving())
            playhead->pause();
        else
            playhead->play();
    });
    m_play->setIconVisibleInMenu(false);
    m_step = add("step", tr("&Step"), "step", Qt::Key_F10, [=] { playhead->step(1); });
    m_continue = add("continue", tr("&Continue to breakpoint"), "continue", Qt::Key_F8, &Playhead::continueToHit);
    m_afterSteps = actions().back();
}

void TransportBar::addSpeed() {
    auto* speed = new QComboBox;
    nameWidget(*speed, "speed", tr("Speed"));
    speed->setToolTip(tr("Speed; 1× is five ticks a second."));
    for (const double factor : {0.25, 0.5, 1.0, 2.0, 4.0, 16.0})
        speed->addItem(tr("%1×").arg(factor), factor);
    speed->setCurrentIndex(speed->findData(1.0));
    speed->setFixedSize(76, 28);
    connect(speed, &QComboBox::currentIndexChanged, this,
            [this, speed] { m_workspace.playhead().setSpeed(speed->currentData().toDouble()); });
    addWidget(speed);
}

void TransportBar::refreshScenarios() {
    const std::vector<Scenario>& scenarios = m_workspace.project().scenarios;
    m_scenarios->clear();
    for (const Scenario& scenario : scenarios) {
        m_scenarios->addItem(toQt(scenario.name));
        m_scenarios->setItemData(m_scenarios->count() - 1, plainToolTip(toQt(scenario.help)), Qt::ToolTipRole);
    }
    if (m_workspace.playhead().hasGame())
        m_scenarios->addItem(tr("The game"), true);
    showChosenScenario();
    m_scenarios->setEnabled(m_scenarios->count() > 0);
}

void TransportBar::showChosenScenario() {
    const Playhead& playhead = m_workspace.playhead();
    m_scenarios->setCurrentIndex(playhead.tape()
                                     ? m_scenarios->findData(true)
                                     : indexOfNamed(m_workspace.project().scenarios, playhead.setup().scenario));
}

void TransportBar::refreshActions() {
    const Playhead& playhead = m_workspace.playhead();
    const bool canRun = playhead.state() != Playhead::State::blocked;
    if (playhead.hasGame() != (m_scenarios->findData(true) >= 0))
        refreshScenarios();
    // Keeping what was played chooses a scenario too.
    if (!m_scenarios->view()->isVisible())
        showChosenScenario();
    m_restart->setEnabled(playhead.hasBegun());
    m_stepBack->setEnabled(playhead.hasBegun() && playhead.tick() > 0);
    m_step->setEnabled(canRun && !playhead.isAtEnd());
    m_continue->setEnabled(canRun);
    m_play->setIcon(icon(playhead.isMoving() ? "pause" : "play", &Colours::onAccent));
}

} // namespace nerve::ui
