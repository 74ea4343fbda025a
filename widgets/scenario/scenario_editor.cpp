#include "widgets/scenario/scenario_editor.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/list_edits.h"
#include "widgets/inspector/page.h"
#include "widgets/scenario/map_view.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QToolButton>

#include <algorithm>

namespace nerve::ui {
namespace {

using Tool = MapTool::Kind;

constexpr int widthForCaptions = 480;

std::string textOf(const QComboBox& choice) {
    return choice.currentText().trimmed().toStdString();
}

// A name that the user has typed stays, and one that the project has lost goes.
void offer(QComboBox& choice, const std::vector<std::string>& names, const QString& otherwise) {
    const QStringList wanted = toQtList(names);
    QStringList listed;
    for (int i = 0; i < choice.count(); ++i)
        listed << choice.itemText(i);
    const QString text = choice.currentText();
    if (listed == wanted && (!text.isEmpty() || !wanted.isEmpty()))
        return;
    const bool isTyped = !text.isEmpty() && !listed.contains(text) && text != otherwise;
    const QSignalBlocker quiet(choice);
    choice.clear();
    choice.addItems(wanted);
    choice.setCurrentIndex(static_cast<int>(wanted.indexOf(text)));
    choice.setEditText(isTyped || wanted.contains(text) ? text : wanted.value(0, otherwise));
}

} // namespace

ScenarioEditor::ScenarioEditor(Workspace& workspace)
    : m_workspace(workspace), m_header(new PanelHeader("scenario", tr("Scenario"))), m_map(new MapView(workspace)),
      m_strip(new QWidget), m_hint(plainLabel({}, "muted")), m_tools(new QActionGroup(this)),
      m_shapes(new QActionGroup(this)) {
    nameWidget(*this, "scenarioEditor", tr("Scenario"));
    setWindowTitle(tr("Scenario"));
    setFocusProxy(m_map);
    nameWidget(*m_strip, "mapTools", tr("Tools"));
    nameWidget(*m_hint, "mapHint", tr("What the tool does"));
    m_hint->setContentsMargins(10, 2, 8, 2);
    m_hint->setFixedHeight(2 * QFontMetrics(textFont(12)).lineSpacing() + 8);
    m_header->tabs().addTab({});
    m_header->tabs().setElideMode(Qt::ElideRight);
    m_header->tabs().setUsesScrollButtons(false);
    m_header->tabs().setFocusPolicy(Qt::NoFocus);
    // Its tools come and go, and must not push the panels beside it around.
    m_header->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* row = new QHBoxLayout;
    row->addWidget(m_strip);
    row->addWidget(m_map, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_header);
    column->addLayout(row, 1);
    column->addWidget(m_hint);

    const QString orNew = tr("Choose one, or type the name of a new one.");
    m_agentKind = addChoice("placeKind", tr("Kind"), orNew);
    m_team = addChoice("placeTeam", tr("Team"), orNew);
    m_itemKind = addChoice("placeItemKind", tr("Kind"), orNew);
    m_fact =
        addChoice("routeFact", tr("Attribute"), tr("The table or the vector that holds the points. %1").arg(orNew));
    connect(m_agentKind, &QComboBox::editTextChanged, this, &ScenarioEditor::suggestTeam);
    addShapes();
    addScenarioCommands();
    addTools();
    addActions(m_shapes->actions());
    addThingCommands();

    connect(m_map, &MapView::hinted, this, &ScenarioEditor::showHint);
    connect(m_map, &MapView::sketchChanged, this, &ScenarioEditor::refresh);
    connect(m_map, &MapView::escaped, m_tools->actions().front(), &QAction::trigger);
    connect(&m_header->tabs(), &QTabBar::tabBarClicked, this, [this] {
        m_workspace.selection().select({"scenario", m_workspace.playhead().setup().scenario});
    });
    connect(&workspace.selection(), &Selection::placeSelected, this, [this] {
        const Place& place = m_workspace.selection().place();
        if (place.section == "scenario" && findNamed(m_workspace.project().scenarios, place.item))
            m_workspace.playhead().setScenario(std::string(place.item));
        // Its hint names the selected agent.
        if (m_map->tool().kind == Tool::route)
            showHint({}, false);
    });
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project) {
            for (QComboBox* choice : {m_agentKind, m_team, m_itemKind, m_fact}) {
                choice->clear();
                choice->clearEditText();
            }
        }
        keepSelectionOnScenario();
        offerChoices();
        refresh();
    });
    // Later, since a change of the project may have moved the playhead before the selection has heard of it.
    connect(&workspace.playhead(), &Playhead::stateChanged, this, &ScenarioEditor::followPlayhead,
            Qt::QueuedConnection);
    connect(&Theme::instance(), &Theme::changed, this, &ScenarioEditor::restyle);
    restyle();
    offerChoices();
    refresh();
}

QAction* ScenarioEditor::addCommand(const char* name, const QString& text, const QString& iconName,
                                    const QKeySequence& key, Needs needs, std::function<void()> run) {
    QAction* action = addAction(text);
    action->setObjectName(name);
    if (!iconName.isEmpty())
        action->setIcon(icon(iconName));
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (!key.isEmpty())
        action->setToolTip(tr("%1 (%2)").arg(action->iconText(), key.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, std::move(run));
    m_needs.emplace_back(action, needs);
    return action;
}

void ScenarioEditor::addSeparator() {
    addAction(QString())->setSeparator(true);
}

QComboBox* ScenarioEditor::addChoice(const char* name, const QString& title, const QString& help) {
    auto* choice = new QComboBox;
    nameWidget(*choice, name, title);
    choice->setEditable(true);
    choice->setCompleter(nullptr);
    choice->setInsertPolicy(QComboBox::NoInsert);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->setMinimumContentsLength(9);
    choice->setMinimumWidth(64);
    choice->lineEdit()->setPlaceholderText(title);
    choice->setToolTip(title + '\n' + help);
    QLabel* label = m_labels.emplace_back(plainLabel(title, "muted"));
    label->setWordWrap(false);
    label->setContentsMargins(6, 0, 2, 0);
    label->setBuddy(choice);
    m_header->addWidget(label);
    m_header->addWidget(choice);
    connect(choice, &QComboBox::editTextChanged, this, &ScenarioEditor::passTool);
    connect(choice->lineEdit(), &QLineEdit::returnPressed, m_map, qOverload<>(&QWidget::setFocus));
    return choice;
}

void ScenarioEditor::addScenarioCommands() {
    using Edit = ScenarioEdit (*)(const Project&, const std::string&);
    const auto onScenario = [this](Edit edit) {
        return [this, edit] { m_map->carryOut(edit(m_workspace.project(), m_workspace.playhead().setup().scenario)); };
    };
    m_header->addTool(addCommand("newScenario", tr("&New scenario"), "add", {}, Needs::nothing, [this] {
        m_map->carryOut(addScenario(m_workspace.project()));
        m_map->setFocus();
    }));
    addCommand("duplicateScenario", tr("Duplicate this scenario"), {}, {}, Needs::map, onScenario(duplicateScenario));
    addCommand("deleteScenario", tr("Delete this scenario"), {}, {}, Needs::map, onScenario(deleteScenario));
    addCommand("addOpponent", tr("Add an &opponent"), {}, {}, Needs::map, onScenario(placeOpponent));
    addSeparator();
}

void ScenarioEditor::addTools() {
    auto* column = new QVBoxLayout(m_strip);
    column->setContentsMargins(4, 4, 4, 0);
    column->setSpacing(0);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    m_strip->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    const auto add = [&](Tool tool, const char* name, const QString& caption, const QString& text,
                         const QKeySequence& key) {
        const QByteArray id = QByteArray(name) + "Tool";
        QAction* action = addCommand(id.constData(), text, QString("map-") + name, key, Needs::scenario, [this] {
            if (!isVisible())
                m_workspace.selection().select({"scenario", m_workspace.playhead().setup().scenario});
            passTool();
            m_map->setFocus();
        });
        action->setIconText(caption);
        action->setData(static_cast<int>(tool));
        m_tools->addAction(action)->setCheckable(true);
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        button->setFont(textFont(12));
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        button->setMinimumHeight(16);
        nameWidget(*button, id + "Button", text);
        column->addWidget(button);
    };
    add(Tool::select, "select", tr("Select"), tr("Select on the map"), Qt::Key_V);
    add(Tool::agent, "agent", tr("Agent"), tr("Place agents"), Qt::Key_A);
    add(Tool::item, "item", tr("Item"), tr("Place items"), Qt::Key_I);
    add(Tool::route, "route", tr("Route"), tr("Draw a route"), Qt::Key_R);
    add(Tool::wall, "wall", tr("Wall"), tr("Paint walls"), Qt::Key_W);
    add(Tool::water, "water", tr("Water"), tr("Paint water"), Qt::SHIFT | Qt::Key_W);
    add(Tool::shadow, "shadow", tr("Shadow"), tr("Paint shadow"), Qt::Key_S);
    add(Tool::hazard, "hazard", tr("Hazard"), tr("Draw hazards"), Qt::Key_H);
    add(Tool::trap, "trap", tr("Trap"), tr("Place traps"), Qt::Key_T);
    add(Tool::erase, "erase", tr("Erase"), tr("Erase on the map"), Qt::Key_E);
    column->addStretch(1);
    m_tools->actions().front()->setChecked(true);
    addSeparator();
}

void ScenarioEditor::addShapes() {
    const auto add = [&](MapTool::Shape shape, const char* name, const QString& text, Qt::Key key) {
        const QByteArray id = QByteArray(name) + "Shape";
        QAction* action = addCommand(id.constData(), text, QString("map-") + name, key, Needs::map, [this] {
            if (!m_map->tool().paints())
                findChild<QAction*>("wallTool")->setChecked(true);
            passTool();
        });
        action->setData(static_cast<int>(shape));
        m_shapes->addAction(action)->setCheckable(true);
        m_shapeButtons << m_header->addTool(action);
    };
    add(MapTool::Shape::brush, "brush", tr("Paint with a brush"), Qt::Key_B);
    add(MapTool::Shape::line, "line", tr("Paint lines"), Qt::Key_L);
    add(MapTool::Shape::rectangle, "rectangle", tr("Paint rectangles"), Qt::Key_X);
    add(MapTool::Shape::outline, "outline", tr("Paint outlines"), Qt::Key_O);
    m_shapes->actions().front()->setChecked(true);
}

void ScenarioEditor::addThingCommands() {
    auto* menu = new QMenu(this);
    menu->setObjectName("mapMenu");
    m_map->setContextMenuPolicy(Qt::PreventContextMenu);
    connect(m_map, &QWidget::customContextMenuRequested, menu,
            [this, menu](QPoint at) { menu->popup(m_map->mapToGlobal(at)); });
    addSeparator();
    const qsizetype first = actions().size();
    addCommand("duplicateThing", tr("Duplicate on the map"), {}, Qt::CTRL | Qt::Key_D, Needs::thing,
               [this] { m_map->duplicateSelected(); });
    addCommand("deleteThing", tr("Delete from the map"), {}, Qt::Key_Delete, Needs::thing,
               [this] { m_map->deleteSelected(); });
    addCommand("turnLeft", tr("Turn left"), {}, Qt::Key_BracketLeft, Needs::agent, [this] { m_map->turnBy(-15); });
    addCommand("turnRight", tr("Turn right"), {}, Qt::Key_BracketRight, Needs::agent, [this] { m_map->turnBy(15); });
    const auto cone = [&](const char* name, const QString& text, Qt::Key key, bool isAngle, double by) {
        addCommand(name, text, {}, Qt::ALT | key, Needs::cone, [this, isAngle, by] { m_map->changeCone(isAngle, by); });
    };
    cone("lengthenCone", tr("Lengthen the cone"), Qt::Key_Up, false, 1);
    cone("shortenCone", tr("Shorten the cone"), Qt::Key_Down, false, -1);
    cone("widenCone", tr("Widen the cone"), Qt::Key_Right, true, 5);
    cone("narrowCone", tr("Narrow the cone"), Qt::Key_Left, true, -5);
    addSeparator();
    addCommand("nextThing", tr("Select the next thing"), {}, Qt::Key_N, Needs::map, [this] { m_map->selectNext(1); });
    addCommand("previousThing", tr("Select the previous thing"), {}, Qt::SHIFT | Qt::Key_N, Needs::map,
               [this] { m_map->selectNext(-1); });
    addCommand("nextPoint", tr("Select its next point"), {}, Qt::Key_P, Needs::point,
               [this] { m_map->selectNextPoint(); });
    addCommand("nextCone", tr("Select its next cone"), {}, Qt::Key_C, Needs::cone, [this] { m_map->selectNextCone(); });
    addSeparator();
    m_header->addTool(addCommand("fitMap", tr("Fit the map"), "fit", Qt::Key_F, Needs::map, [this] { m_map->fit(); }));
    menu->addActions(actions().mid(first));
    addCommand("zoomMapIn", tr("Zoom into the map"), {}, {}, Needs::map, [this] {
        m_map->zoomBy(1.25);
    })->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    addCommand("zoomMapOut", tr("Zoom out of the map"), {}, QKeySequence::ZoomOut, Needs::map,
               [this] { m_map->zoomBy(0.8); });
}

// Renaming, and undoing that or the making of a scenario, takes the selected name away.
void ScenarioEditor::keepSelectionOnScenario() {
    const std::vector<std::string> before = std::exchange(m_scenarios, namesOf(m_workspace.project().scenarios));
    Place place = m_workspace.selection().place();
    const bool isSelected = place.section == "scenario" && !place.item.empty();
    if (!isSelected || findNamed(m_workspace.project().scenarios, place.item))
        return;
    if (const std::string* renamed = renamedTo(place.item, before, m_scenarios))
        m_workspace.selection().select({"scenario", *renamed, place.part, place.partId});
    else
        m_workspace.selection().select({"scenario", m_workspace.playhead().setup().scenario});
}

void ScenarioEditor::followPlayhead() {
    const Place& place = m_workspace.selection().place();
    const std::string played = m_workspace.playhead().setup().scenario;
    if (place.section == "scenario" && !place.item.empty() && place.item != played)
        m_workspace.selection().select({"scenario", played});
}

void ScenarioEditor::refresh() {
    const Scenario* scenario = m_map->scenario();
    m_header->tabs().setTabText(0, scenario ? plainCaption(toQt(scenario->name)) : tr("No scenario"));
    const MapSketch& sketch = m_map->sketch();
    const bool isShown = scenario && isVisible();
    for (const auto& [action, needs] : m_needs)
        action->setEnabled(needs == Needs::nothing || (needs == Needs::scenario && scenario) ||
                           (isShown && (needs == Needs::map || (needs == Needs::thing && sketch.selected >= 0) ||
                                        (needs == Needs::agent && sketch.scene.agent >= 0) ||
                                        (needs == Needs::point && !sketch.points.empty()) ||
                                        (needs == Needs::cone && !sketch.cones.empty()))));
}

void ScenarioEditor::offerChoices() {
    const Project& project = m_workspace.project();
    const Project& resolved = m_workspace.document().resolved();
    const std::string kind = textOf(*m_agentKind);
    offer(*m_agentKind, placeableKinds(resolved, false), "agent");
    offer(*m_itemKind, placeableKinds(resolved, true), "item");
    offer(*m_team, namesOf(project.teams), "blue");
    offer(*m_fact, pointFacts(project), "route");
    if (kind != textOf(*m_agentKind))
        suggestTeam();
    passTool();
}

// That of the others of its kind, preferably in this scenario.
void ScenarioEditor::suggestTeam() {
    const std::string kind = textOf(*m_agentKind);
    std::optional<std::string> team;
    for (const Scenario& scenario : m_workspace.project().scenarios)
        for (const Placement& agent : scenario.agents)
            if (agent.kind == kind && (!team || &scenario == m_map->scenario()))
                team = agent.team;
    // The second kind that one places is most likely the first one's opponent.
    const std::vector<Team>& teams = m_workspace.project().teams;
    if (!team && teams.size() == 1 && textOf(*m_team) == teams.front().name && !m_map->sketch().scene.figures.empty())
        team = teams.front().name == "red" ? "blue" : "red";
    if (team)
        m_team->setEditText(toQt(*team));
}

void ScenarioEditor::passTool() {
    const auto kind = static_cast<Tool>(m_tools->checkedAction()->data().toInt());
    const MapTool tool{kind, static_cast<MapTool::Shape>(m_shapes->checkedAction()->data().toInt()),
                       textOf(kind == Tool::item ? *m_itemKind : *m_agentKind), textOf(*m_team), textOf(*m_fact)};
    m_agentKind->setVisible(kind == Tool::agent);
    m_team->setVisible(kind == Tool::agent);
    m_itemKind->setVisible(kind == Tool::item);
    m_fact->setVisible(kind == Tool::route);
    for (QToolButton* button : m_shapeButtons)
        button->setVisible(tool.paints());
    showCaptions();
    m_map->setTool(tool);
}

void ScenarioEditor::showCaptions() {
    const bool hasRoom = width() >= widthForCaptions;
    for (QToolButton* button : m_strip->findChildren<QToolButton*>())
        button->setToolButtonStyle(hasRoom ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
    for (QLabel* label : m_labels)
        label->setVisible(hasRoom && !label->buddy()->isHidden());
}

void ScenarioEditor::showHint(const QString& text, bool isRefusal) {
    m_hint->setText(text.isEmpty() ? useOfTool() : text);
    m_hint->setToolTip(plainToolTip(m_hint->text()));
    setTone(*m_hint, isRefusal ? "warning" : "muted");
}

QString ScenarioEditor::useOfTool() const {
    const Project& project = m_workspace.project();
    const MapTool& tool = m_map->tool();
    const QString kind = toQt(tool.agentKind);
    switch (tool.kind) {
    case Tool::select:
        if (m_map->scenario() && m_map->scenario()->agents.empty())
            return tr("Choose Agent (A), and click a tile to place the first one.");
        return tr("Click a thing to select it, and drag it or its handles. Drag the floor to pan.");
    case Tool::agent: {
        QStringList parts{tr("Click to place, or drag to face it too.")};
        if (!findNamed(project.kinds, tool.agentKind))
            parts << tr("This adds the kind '%1', with a brain; type another name above.").arg(kind);
        if (!tool.team.empty() && !findNamed(project.teams, tool.team))
            parts << (project.teams.empty() ? tr("This adds the team '%1'.")
                                            : tr("This adds the team '%1', an enemy of all others."))
                         .arg(toQt(tool.team));
        if (parts.size() == 1)
            parts << tr("For a new kind or team, type its name above.");
        return parts.join(' ');
    }
    case Tool::item:
        return findNamed(project.kinds, tool.agentKind) ? tr("Click to place. For a new kind, type its name above.")
                                                        : tr("Click to place. This adds the kind '%1'.").arg(kind);
    case Tool::route:
        if (!findPlacement(project, m_map->selected()))
            return tr("Click the agent whose route it is.");
        return tr("Click to give %1 a point in its fact '%2', which its graphs can read. Esc ends.")
            .arg(toQt(m_map->selected().partId), toQt(tool.fact));
    case Tool::hazard:
        return tr("Drag a rectangle that hurts at every tick. The right button erases.");
    case Tool::trap:
        return tr("Click to hide a trap. The right button erases.");
    case Tool::erase:
        return tr("Drag to clear walls, water, shadow, traps and hazards.");
    default:
        return tr("Drag to paint; the right button erases. Or move with the arrows, and press Space.");
    }
}

void ScenarioEditor::restyle() {
    m_strip->setStyleSheet(QString("QToolButton { background: transparent; border: none; padding: 3px 4px; }"
                                   "QToolButton:hover { background: %1; } QToolButton:checked { background: %2; }")
                               .arg(colours().card.name(), colours().selection.name()));
}

void ScenarioEditor::resizeEvent(QResizeEvent*) {
    showCaptions();
}

void ScenarioEditor::showEvent(QShowEvent*) {
    refresh();
    showHint({}, false);
}

void ScenarioEditor::hideEvent(QHideEvent*) {
    refresh();
}

} // namespace nerve::ui
