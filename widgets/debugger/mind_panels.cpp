#include "widgets/debugger/mind_panels.h"

#include "core/base/text.h"
#include "widgets/debugger/value_menu.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include <QLineEdit>
#include <QStyledItemDelegate>
#include <algorithm>
#include <set>

namespace nerve::ui {
namespace {

constexpr int nameRole = Qt::UserRole; // of a row: the expression that gives its value

// What is typed changes the run from the playhead on, and comes back to the list with the next frame.
class ValueEditor : public QStyledItemDelegate {
public:
    ValueEditor(Workspace& workspace, QObject* parent) : QStyledItemDelegate(parent), m_workspace(workspace) {}

    void setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex& index) const override {
        auto& field = static_cast<QLineEdit&>(*editor);
        const QString text = field.text().trimmed();
        if (!field.isModified())
            return;
        field.setModified(false);
        m_workspace.playhead().alter(
            {m_workspace.playhead().tick(), m_workspace.selection().agent(),
             index.siblingAtColumn(0).data(nameRole).toString().toStdString(),
             text.isEmpty() || text == BlackboardPanel::tr("absent") ? "none" : text.toStdString()});
    }

private:
    Workspace& m_workspace;
};

// A squad has no body, so only its team and the facts that its kind or the timeline gives it mean anything.
std::vector<debug::NamedReading> factsWorthListing(Workspace& workspace, const debug::Mind& mind) {
    const debug::RunInfo& info = workspace.playhead().info();
    const debug::EntityInfo& self = info.entities[workspace.agent()];
    const Kind* kind = findNamed(workspace.document().resolved().kinds, self.kind);
    const Scenario* scenario = findNamed(workspace.project().scenarios, info.scenario);
    std::vector<debug::NamedReading> facts = mind.facts;
    if (!self.isSquad || !kind || !scenario)
        return facts;
    std::erase_if(facts, [&](const debug::NamedReading& fact) {
        const std::string name = fact.name.substr(0, fact.name.find('['));
        const auto gives = [&](const TimedEvent& entry) { return entry.agent == self.name && entry.facts.find(name); };
        return name != "team" && !kind->facts.find(name) &&
               std::none_of(scenario->timeline.begin(), scenario->timeline.end(), gives);
    });
    return facts;
}

} // namespace

QStringList howKnown(const debug::PropView& prop) {
    QStringList ways;
    if (prop.glimpsed)
        ways << PropsPanel::tr("glimpsed");
    if (prop.heard)
        ways << PropsPanel::tr("heard");
    if (prop.told)
        ways << PropsPanel::tr("told");
    return ways;
}

PropsPanel::PropsPanel(Workspace& workspace)
    : HintedPanel("props", tr("Props")), m_workspace(workspace),
      m_list(makeList("propTable", tr("Props"),
                      {tr("prop"), tr("faction"), tr("status"), tr("for ticks"), tr("distance"), tr("salience")})),
      m_evicted(plainLabel({}, "warning")) {
    m_list->setProperty("dense", true);
    m_list->setFont(textFont(12));
    m_list->header()->setStretchLastSection(false);
    for (int section = 3; section < m_list->columnCount(); ++section) {
        m_list->headerItem()->setTextAlignment(section, Qt::AlignRight | Qt::AlignVCenter);
        m_list->header()->setSectionResizeMode(section, QHeaderView::Stretch);
    }
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(8, 0, 8, 4);
    column->addWidget(m_list, 1);
    column->addWidget(m_evicted);
    connect(m_list, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        m_workspace.selection().selectSubject(item->text(0).toStdString());
    });
    connect(&workspace, &Workspace::mindChanged, this, &PropsPanel::refresh);
    connect(&workspace.selection(), &Selection::subjectChanged, this, &PropsPanel::refresh);
}

void PropsPanel::refresh() {
    const debug::Mind* mind = m_workspace.mind();
    if (!mind)
        return setHint(m_workspace.whyNoMind());
    const bool isPlaceless = m_workspace.playhead().info().entities[m_workspace.agent()].isBodiless();
    QList<QStringList> rows;
    for (const debug::PropView& prop : mind->props)
        rows << QStringList{prop.stimulus.empty() ? m_workspace.entityName(prop.entity) : toQt(prop.stimulus),
                            !prop.stimulus.empty() ? tr("stimulus")
                            : prop.isMember        ? tr("member")
                            : prop.alive           ? toQt(prop.faction)
                                                   : tr("%1, dead").arg(toQt(prop.faction)),
                            (QStringList{toQt(prop.status)} + howKnown(prop)).join(", "),
                            QString::number(prop.statusTime),
                            isPlaceless ? QStringLiteral("–") : QString::number(prop.distance, 'f', 1),
                            prop.salience ? QString::number(*prop.salience, 'f', 2) : QStringLiteral("–")};
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        m_list->topLevelItem(row)->setIcon(0, entityIcon(mind->props[row].entity));
        m_list->topLevelItem(row)->setSelected(rows[row][0] == toQt(m_workspace.selection().subject()));
    }
    m_evicted->setText(tr("Evicted so far because the table was full: %1").arg(mind->evictedProps));
    m_evicted->setVisible(mind->evictedProps > 0);
    setHint(rows.isEmpty() ? tr("%1 knows of nobody at this tick.").arg(m_workspace.entityName(m_workspace.agent()))
                           : QString());
}

BlackboardPanel::BlackboardPanel(Workspace& workspace)
    : HintedPanel("blackboard", tr("Blackboard")), m_workspace(workspace),
      m_list(makeList("blackboardList", tr("Blackboard"), {QString(), QString()})) {
    m_list->setProperty("dense", true);
    m_list->setFont(textFont(12));
    m_list->setHeaderHidden(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    m_list->header()->setResizeContentsPrecision(200);
    m_list->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(8, 6, 2, 0);
    column->addWidget(m_list);
    connect(&workspace, &Workspace::mindChanged, this, &BlackboardPanel::refresh);
    offerValues(*m_list, workspace,
                [](const QTreeWidgetItem* item, int) { return item ? item->data(0, nameRole).toString() : QString(); });
    m_list->setItemDelegateForColumn(1, new ValueEditor(workspace, m_list));
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        m_workspace.playhead().pause();
        if (item->flags().testFlag(Qt::ItemIsEditable))
            m_list->editItem(item, 1);
    });
}

void BlackboardPanel::showEvent(QShowEvent*) {
    refresh();
}

// A squad's list has those of its members too.
QList<QStringList> BlackboardPanel::claimRows(const debug::Mind& mind) const {
    std::set<int> members;
    for (const debug::PropView& prop : mind.props)
        if (prop.isMember)
            members.insert(prop.entity);
    QList<QStringList> rows;
    for (const debug::ClaimView& claim : m_workspace.playhead().frame().claims) {
        const bool isOwn = claim.holder == m_workspace.agent();
        if (isOwn || members.contains(claim.holder))
            rows << QStringList{"  " + (isOwn ? QString() : m_workspace.entityName(claim.holder) + ": ") +
                                    toQt(claim.name),
                                claim.key.text.empty() ? tr("held") : toQt(claim.key.text)};
    }
    if (!rows.isEmpty())
        rows.prepend({tr("Claims")});
    return rows;
}

void BlackboardPanel::refresh() {
    const debug::Mind* mind = m_workspace.mind();
    setHint(mind ? QString() : m_workspace.whyNoMind());
    if (!mind || !isVisible())
        return;
    QList<QStringList> rows;
    std::map<qsizetype, QString> names;
    const auto add = [&](const QString& heading, const std::vector<debug::NamedReading>& readings,
                         const QString& prefix = {}) {
        if (!readings.empty())
            rows << QStringList{heading};
        // The cells of a table's row go under its name, as in "weapons[1]".
        QString group;
        for (const debug::NamedReading& reading : readings) {
            const QString name = toQt(reading.name);
            const QString owner = name.section('.', 0, -2);
            if (std::exchange(group, owner) != owner && !owner.isEmpty())
                rows << QStringList{"  " + owner, QString()};
            if (owner.isEmpty())
                names[rows.size()] = prefix + name;
            rows << QStringList{(owner.isEmpty() ? "  " : "      ") + name.section('.', -1),
                                reading.value.text.empty() ? tr("absent") : toQt(reading.value.text)};
        }
    };
    rows << claimRows(*mind);
    const auto computed = std::ranges::find_if(mind->variables, [&](const debug::NamedReading& each) {
        return findNamed(m_workspace.project().teamValues, each.name) != nullptr;
    });
    add(tr("Variables"), {mind->variables.begin(), computed});
    add(tr("Computed over the team"), {computed, mind->variables.end()});
    add(tr("Facts of %1").arg(m_workspace.entityName(m_workspace.agent())), factsWorthListing(m_workspace, *mind));
    for (const debug::AssessmentTable& assessment : mind->assessments)
        add(toQt(assessment.name), assessment.summaries, toQt(assessment.name + '.'));
    add(tr("Parameters"), mind->parameters);
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const QString& name = names[row];
        const bool canChange =
            !name.isEmpty() && !name.contains('.') && !findNamed(m_workspace.project().teamValues, name.toStdString());
        item->setFont(0, textFont(12, rows[row].size() == 1 ? QFont::Bold : QFont::Normal));
        item->setData(0, nameRole, name);
        item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, canChange));
        item->setToolTip(1, canChange ? tr("Double-click to change it from this tick on.") : QString());
    }
}

} // namespace nerve::ui
