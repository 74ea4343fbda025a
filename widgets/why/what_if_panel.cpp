#include "widgets/why/what_if_panel.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/why/value_slider.h"
#include "widgets/why/why_panel.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace nerve::ui {

WhatIfPanel::WhatIfPanel(Workspace& workspace)
    : m_workspace(workspace), m_name(new QComboBox), m_whom(new QComboBox), m_when(new QComboBox),
      m_slider(new ValueSlider), m_value(new QLineEdit), m_apply(new QPushButton(tr("Change"))),
      m_changes(makeList("changeList", tr("Changes"), {tr("tick"), tr("change")})), m_note(plainLabel({}, "muted")),
      m_goOn(new QPushButton), m_keep(new QPushButton(tr("Keep for everyone"))),
      m_remove(new QPushButton(tr("Remove"))), m_discard(new QPushButton(tr("Discard all"))) {
    nameWidget(*this, "whatIf", tr("What if"));
    setWindowTitle(tr("What if"));
    layOut();
    Playhead& playhead = workspace.playhead();
    connect(m_name, &QComboBox::activated, this, [this] {
        m_value->setModified(false);
        refresh();
    });
    connect(m_slider, &ValueSlider::moved, this, [this](double value) { apply(toQt(formatNumber(value))); });
    connect(m_value, &QLineEdit::returnPressed, this, [this] { apply(m_value->text()); });
    connect(m_apply, &QPushButton::clicked, this, [this] { apply(m_value->text()); });
    connect(m_remove, &QPushButton::clicked, this, &WhatIfPanel::removeCurrent);
    connect(m_keep, &QPushButton::clicked, this, &WhatIfPanel::keepCurrent);
    connect(m_discard, &QPushButton::clicked, &playhead, &Playhead::stopComparing);
    connect(m_goOn, &QPushButton::clicked, &playhead, &Playhead::goOnWithEdit);
    connect(m_changes, &QTreeWidget::currentItemChanged, this, [this] { m_keep->setEnabled(keepable()); });
    connect(m_changes, &QTreeWidget::itemActivated, this,
            [&playhead](const QTreeWidgetItem* item) { playhead.seek(item->text(0).toInt()); });
    connect(&workspace, &Workspace::mindChanged, this, &WhatIfPanel::refresh);
    connect(&playhead, &Playhead::stateChanged, this, &WhatIfPanel::refresh);
    connect(&playhead, &Playhead::branchChanged, this, &WhatIfPanel::refresh);
}

void WhatIfPanel::layOut() {
    nameWidget(*m_name, "changeName", tr("What to change"));
    nameWidget(*m_whom, "changeWhom", tr("For whom"));
    nameWidget(*m_when, "changeWhen", tr("From when"));
    nameWidget(*m_slider, "changeSlider", tr("The new value"));
    nameWidget(*m_value, "changeValue", tr("The new value"));
    nameWidget(*m_note, "changeNote", tr("How the two runs differ"));
    for (const auto& [button, name] : {std::pair(m_apply, "applyChange"),
                                       {m_keep, "keepChange"},
                                       {m_remove, "removeChange"},
                                       {m_discard, "discardChanges"},
                                       {m_goOn, "goOn"}})
        nameWidget(*button, name, button->text());
    m_keep->setToolTip(tr("Make this the parameter's value in the project, for every agent and from the start. A kind "
                          "or a scenario that sets it still overrides that."));
    m_whom->addItems({QString(), tr("for everyone")});
    m_when->addItems({QString(), tr("from the start")});
    m_name->setMaxVisibleItems(24);
    m_value->setFixedWidth(110);
    m_changes->setHeaderHidden(true);
    m_changes->setProperty("dense", true);
    m_changes->setMinimumHeight(20);
    m_changes->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    auto* what = new QHBoxLayout;
    for (QComboBox* box : {m_name, m_whom, m_when}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        what->addWidget(box, box == m_name ? 6 : 5);
    }
    auto* how = new QHBoxLayout;
    how->addWidget(m_slider, 1);
    how->addWidget(m_value);
    how->addWidget(m_apply);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_goOn);
    buttons->addStretch();
    for (QPushButton* button : {m_keep, m_remove, m_discard})
        buttons->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 6);
    column->setSpacing(4);
    column->addLayout(what);
    column->addLayout(how);
    column->addWidget(m_changes, 1);
    column->addWidget(m_note);
    column->addLayout(buttons);
    for (QWidget* part : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        part->setFont(textFont(12));
}

void WhatIfPanel::showEvent(QShowEvent*) {
    refresh();
}

void WhatIfPanel::choose(const QString& name) {
    refresh();
    if (const int index = m_name->findText(name); index >= 0 && !name.isEmpty())
        m_name->setCurrentIndex(index);
    m_value->setModified(false);
    refresh();
    m_value->setFocus();
    m_value->selectAll();
}

const debug::Reading* WhatIfPanel::reading() const {
    if (const debug::Mind* mind = m_workspace.mind())
        for (const auto* readings : {&mind->parameters, &mind->variables, &mind->facts})
            if (const debug::NamedReading* found = findNamed(*readings, m_name->currentText().toStdString()))
                return &found->value;
    return nullptr;
}

void WhatIfPanel::apply(const QString& value) {
    Playhead& playhead = m_workspace.playhead();
    m_value->setText(value);
    if (!reading())
        return;
    playhead.pause();
    playhead.alter({m_when->currentIndex() == 0 ? playhead.tick() : 0,
                    m_whom->currentIndex() == 0 ? m_workspace.selection().agent() : std::string(),
                    m_name->currentText().toStdString(),
                    value.trimmed().isEmpty() ? "none" : value.trimmed().toStdString()});
}

void WhatIfPanel::removeCurrent() {
    debug::Branch branch = m_workspace.playhead().branch();
    const int row = m_changes->currentIndex().row();
    if (row < 0)
        return;
    // The project has all the edits, so none can be left out alone.
    if (row < std::ssize(branch.alterations))
        branch.alterations.erase(branch.alterations.begin() + row);
    else
        branch.rewrites.clear();
    m_workspace.playhead().setBranch(std::move(branch));
}

const debug::Alteration* WhatIfPanel::keepable() const {
    const std::vector<debug::Alteration>& all = m_workspace.playhead().branch().alterations;
    const int row = m_changes->currentIndex().row();
    return row >= 0 && row < std::ssize(all) && findNamed(m_workspace.document().resolved().parameters, all[row].name)
               ? &all[row]
               : nullptr;
}

void WhatIfPanel::keepCurrent() {
    if (!keepable())
        return;
    const debug::Alteration kept = *keepable();
    Document& document = m_workspace.document();
    debug::Branch branch = m_workspace.playhead().branch();
    std::erase_if(branch.alterations, [&](const debug::Alteration& each) { return each.name == kept.name; });
    m_workspace.playhead().setBranch(std::move(branch));
    const Checked<Json> plain = parseJson(kept.value);
    document.endMerging();
    document.apply(setParameter(document.project(), *findNamed(document.resolved().parameters, kept.name),
                                plain ? *plain : Json(kept.value)));
    document.endMerging();
    emit m_workspace.playhead().noticed(tr("%1 is now %2 in the project").arg(toQt(kept.name), toQt(kept.value)),
                                        tr("That holds for every agent, and from the start. Ctrl+Z takes it back."));
}

void WhatIfPanel::refreshNames() {
    const debug::Mind* mind = m_workspace.mind();
    if (!mind)
        return;
    QStringList names;
    for (const auto* readings : {&mind->parameters, &mind->variables, &mind->facts})
        for (const debug::NamedReading& each : *readings)
            if (each.name.find('[') == std::string::npos && !findNamed(m_workspace.project().teamValues, each.name))
                names << toQt(each.name);
    names.sort();
    bool isSame = m_name->count() == names.size();
    for (int i = 0; isSame && i < names.size(); ++i)
        isSame = m_name->itemText(i) == names[i];
    if (isSame)
        return;
    const QString before = m_name->currentText();
    const std::string usual = debug::findUsual(namesOf(mind->parameters), "threshold");
    m_name->clear();
    m_name->addItems(names);
    m_name->setCurrentText(
        names.contains(before)
            ? before
            : toQt(usual.empty() && !mind->parameters.empty() ? mind->parameters.front().name : usual));
}

void WhatIfPanel::refresh() {
    if (!isVisible())
        return;
    const Playhead& playhead = m_workspace.playhead();
    refreshNames();
    const debug::Reading* now = reading();
    m_whom->setItemText(0, tr("for %1").arg(m_workspace.entityName(m_workspace.agent())));
    m_when->setItemText(0, tr("from tick %1").arg(playhead.tick()));
    for (QWidget* part : std::initializer_list<QWidget*>{m_name, m_whom, m_when, m_value, m_apply})
        part->setEnabled(now != nullptr);
    const bool isNumber = now && now->number && parseNumber(now->text);
    m_slider->setEnabled(isNumber);
    if (isNumber) {
        const Parameter* parameter =
            findNamed(m_workspace.document().resolved().parameters, m_name->currentText().toStdString());
        m_slider->present(*now->number, std::nullopt, parameter ? parameter->min : std::nullopt,
                          parameter ? parameter->max : std::nullopt);
    }
    // A frame that was on its way when the value was changed would take it back.
    if (!m_value->isModified() && !m_slider->isSliderDown() && playhead.isSettled())
        m_value->setText(!now ? QString() : isNumber ? QString::number(*now->number, 'g', 6) : toQt(now->text));
    refreshChanges();
}

void WhatIfPanel::refreshChanges() {
    const Playhead& playhead = m_workspace.playhead();
    QList<QStringList> rows;
    for (const debug::Alteration& each : playhead.branch().alterations)
        rows << QStringList{QString::number(each.tick), toQt(describe(each))};
    for (const debug::Rewrite& each : playhead.branch().rewrites)
        rows << QStringList{QString::number(each.tick), tr("the project as it was edited")};
    fillList(*m_changes, rows);
    if (!m_changes->currentItem())
        m_changes->setCurrentItem(m_changes->topLevelItem(m_changes->topLevelItemCount() - 1));
    const std::optional<int> beforeEdit = playhead.tickBeforeEdit();
    const RunView* other = playhead.hasBegun() ? playhead.baseline() : nullptr;
    const auto ending = [](const debug::History& history, const std::optional<sim::Outcome>& outcome) {
        return outcome ? tr("%1 at tick %2").arg(toQt(describe(*outcome)), QString::number(history.lastTick()))
                       : tr("undecided at tick %1").arg(history.lastTick());
    };
    m_note->setText(
        other ? tr("This run: %1. The other: %2.")
                    .arg(ending(playhead.history(), playhead.outcome()), ending(other->history, other->outcome))
        : beforeEdit         ? tr("The project changed. Its last run can go on with your edit.")
        : m_workspace.mind() ? tr("Change a value: the run branches there, and is compared with the run without it.")
                             : m_workspace.whyNoMind());
    m_goOn->setText(tr("Go on from tick %1").arg(beforeEdit.value_or(0)));
    m_goOn->setVisible(beforeEdit.has_value());
    for (QPushButton* button : {m_keep, m_remove, m_discard})
        button->setVisible(playhead.baselineKind() != Baseline::none && !beforeEdit);
    m_keep->setEnabled(keepable());
    m_remove->setEnabled(!rows.isEmpty());
}

} // namespace nerve::ui
