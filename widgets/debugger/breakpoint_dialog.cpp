#include "widgets/debugger/breakpoint_dialog.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/inspector/text_field.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace nerve::ui {
namespace {

using debug::Trigger;
using debug::TriggerInfo;

QStringList subjectsFor(Trigger trigger, Workspace& workspace) {
    QStringList names;
    const Project& project = workspace.project();
    for (const Graph& graph : project.graphs) {
        for (const Node& node : graph.nodes) {
            const Role role = roleOf(node.type);
            if (trigger == Trigger::claim && node.type == "claim")
                names << toQt(settingOfKind(node, SettingKind::claim));
            else if (trigger == Trigger::choice  ? isReasoner(node) || role == Role::choice
                     : trigger == Trigger::state ? node.type == "state_machine" || role == Role::state
                                                 : debug::infoOf(trigger).subject == TriggerInfo::node)
                names << toQt(graph.name + '/' + node.id);
        }
    }
    if (trigger == Trigger::propStatus)
        names << "unacknowledged"
              << "acknowledged"
              << "assumed"
              << "orphaned";
    if (trigger == Trigger::propStatus || trigger == Trigger::target)
        for (const debug::EntityInfo& entity : workspace.playhead().info().entities)
            names << toQt(entity.name);
    if (trigger == Trigger::event) {
        for (const EventType& event : project.vocabulary.events)
            names << toQt(event.name);
        for (const char* name : sim::eventNames)
            names << name;
    }
    names.removeDuplicates();
    return names;
}

class BreakpointDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(BreakpointDialog)
public:
    BreakpointDialog(Workspace& workspace, QWidget* parent, const debug::Breakpoint& given, bool keepsTrigger)
        : QDialog(parent), m_workspace(workspace), m_form(new QFormLayout(this)) {
        setObjectName("breakpointDialog");
        setWindowTitle(tr("Breakpoint"));
        setMinimumWidth(520);
        for (const TriggerInfo& info : debug::triggers())
            m_trigger->addItem(toQt(info.title));
        m_trigger->setMaxVisibleItems(20);
        m_trigger->setCurrentIndex(static_cast<int>(given.trigger));
        m_trigger->setEnabled(!keepsTrigger);
        addRow("trigger", tr("Stop when"), m_trigger);
        addRow("expression", tr("Expression"), m_expression);
        addRow("subject", tr("Which"), makeEditable(m_subject));
        addRow("switches", tr("More changes than"), m_switches);
        addRow("window", tr("Within ticks"), m_window);
        addRow("agents", tr("Only for"), makeEditable(m_agents));
        addRow("condition", tr("Only if"), m_condition);
        addRow("fromHit", tr("From hit"), m_fromHit);
        m_form->addRow(QString(), m_logs);
        nameWidget(*m_logs, "breakpoint:logs", m_logs->text());
        m_fault->setObjectName("breakpoint:fault");
        m_fault->setMinimumHeight(34);
        m_form->addRow(m_fault);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        m_form->addRow(buttons);
        fill(given);
        connect(buttons, &QDialogButtonBox::accepted, this, &BreakpointDialog::check);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(m_trigger, &QComboBox::currentIndexChanged, this, &BreakpointDialog::followTrigger);
        for (const TextField* field : {m_expression, m_condition}) {
            connect(field, &TextField::entered, this, &BreakpointDialog::check);
            connect(field, &TextField::edited, m_fault, &QLabel::clear);
        }
        for (const QComboBox* box : {m_subject, m_agents})
            connect(box, &QComboBox::editTextChanged, m_fault, &QLabel::clear);
    }

    debug::Breakpoint breakpoint() const {
        const TriggerInfo& info = debug::triggers()[m_trigger->currentIndex()];
        const QString subject = info.subject == TriggerInfo::expression ? m_expression->text()
                                : info.subject == TriggerInfo::none     ? QString()
                                                                        : m_subject->currentText();
        return {subject.trimmed().toStdString(),
                info.trigger,
                m_agents->currentText().trimmed().toStdString(),
                m_condition->text().trimmed().toStdString(),
                m_fromHit->value(),
                m_logs->isChecked(),
                true,
                m_switches->value(),
                m_window->value()};
    }

private:
    static QComboBox* makeEditable(QComboBox* box) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->completer()->setFilterMode(Qt::MatchContains);
        box->completer()->setCompletionMode(QCompleter::PopupCompletion);
        return box;
    }

    void addRow(const char* name, const QString& title, QWidget* field) {
        nameWidget(*field, QString("breakpoint:") + name, title);
        m_form->addRow(title, field);
    }

    void fill(const debug::Breakpoint& given) {
        for (TextField* field : {m_expression, m_condition})
            field->setFont(codeFont(12));
        m_expression->standAt(m_workspace, {"watch"});
        m_condition->standAt(m_workspace, {"breakpoint"});
        m_condition->setPlaceholderText(tr("always; or such as health < 30"));
        m_condition->showText(toQt(given.condition));
        QStringList agents;
        for (const Team& team : m_workspace.project().teams)
            agents << toQt(team.name);
        for (const auto member : {&debug::EntityInfo::name, &debug::EntityInfo::kind})
            for (const debug::EntityInfo& entity : m_workspace.playhead().info().entities)
                if (!entity.brain.empty())
                    agents << toQt(entity.*member);
        agents.removeDuplicates();
        m_agents->addItems(agents);
        m_agents->setEditText(toQt(given.agents));
        m_agents->lineEdit()->setPlaceholderText(tr("everyone; or agents, kinds and teams, with commas"));
        for (const auto& [box, least, value] :
             {std::tuple(m_switches, 0, given.switches), {m_window, 1, given.window}, {m_fromHit, 1, given.fromHit}}) {
            box->setRange(least, 1'000'000'000);
            box->setValue(value);
        }
        m_logs->setChecked(given.logsOnly);
        followTrigger();
        if (debug::infoOf(given.trigger).subject == TriggerInfo::expression)
            m_expression->showText(toQt(given.subject));
        else if (!given.subject.empty() || !debug::infoOf(given.trigger).needsSubject)
            m_subject->setEditText(toQt(given.subject));
    }

    void followTrigger() {
        const TriggerInfo& info = debug::triggers()[m_trigger->currentIndex()];
        const QStringList subjects = subjectsFor(info.trigger, m_workspace);
        const Selection& selection = m_workspace.selection();
        const QString selected = toQt(selection.graph() + '/' + selection.node().value_or(""));
        const QString before = m_subject->currentText();
        m_subject->clear();
        m_subject->addItems(subjects);
        m_subject->setEditText(subjects.contains(before) ? before : subjects.contains(selected) ? selected : QString());
        m_subject->lineEdit()->setPlaceholderText(toQt(info.subjectHelp));
        m_expression->setPlaceholderText(toQt(info.subjectHelp));
        m_form->setRowVisible(m_expression, info.subject == TriggerInfo::expression);
        m_form->setRowVisible(m_subject, info.subject == TriggerInfo::node || info.subject == TriggerInfo::name);
        for (QSpinBox* box : {m_switches, m_window})
            m_form->setRowVisible(box, info.trigger == Trigger::dithers);
        m_fault->clear();
        resize(width(), sizeHint().height());
    }

    // While the project cannot run there is nothing to check it against, and the list says so later.
    void check() {
        Playhead& playhead = m_workspace.playhead();
        if (playhead.state() == Playhead::State::blocked || !m_trigger->isEnabled())
            return accept();
        playhead.inspect(
            this,
            [wanted = breakpoint()](RunWorker& worker) {
                return worker.recording() ? worker.recording()->refusalOf(wanted) : std::string();
            },
            [this](const std::string& fault) {
                m_fault->setText(toQt(fault));
                if (fault.empty())
                    accept();
            });
    }

    Workspace& m_workspace;
    QFormLayout* m_form;
    QComboBox* m_trigger = new QComboBox;
    TextField* m_expression = new TextField;
    QComboBox* m_subject = new QComboBox;
    QSpinBox* m_switches = new QSpinBox;
    QSpinBox* m_window = new QSpinBox;
    QComboBox* m_agents = new QComboBox;
    TextField* m_condition = new TextField;
    QSpinBox* m_fromHit = new QSpinBox;
    QCheckBox* m_logs = new QCheckBox(tr("Only list it among the events, and do not stop"));
    QLabel* m_fault = plainLabel({}, "error");
};

} // namespace

std::optional<debug::Breakpoint> editBreakpoint(Workspace& workspace, QWidget* parent,
                                                const debug::Breakpoint& breakpoint, bool keepsTrigger) {
    workspace.playhead().pause();
    BreakpointDialog dialog(workspace, parent, breakpoint, keepsTrigger);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.breakpoint()) : std::nullopt;
}

} // namespace nerve::ui
