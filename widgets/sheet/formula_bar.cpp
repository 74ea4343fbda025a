#include "widgets/sheet/formula_bar.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/rename_edits.h"
#include "widgets/inspector/text_field.h"
#include "widgets/sheet/formula_edits.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace nerve::ui {

FormulaBar::FormulaBar(Workspace& workspace, const QList<QAction*>& tools)
    : m_workspace(workspace), m_name(new QLineEdit), m_origin(plainLabel({}, "muted")), m_formula(new TextField),
      m_message(plainLabel({}, "muted")) {
    nameWidget(*m_name, "sheetName", tr("Name"));
    nameWidget(*m_origin, "sheetOrigin", tr("Kind of formula"));
    nameWidget(*m_formula, "sheetFormula", tr("Formula"));
    nameWidget(*m_message, "sheetMessage", tr("The formula's mistakes, or its note"));
    m_name->setFont(codeFont(12));
    m_name->setFixedWidth(130);
    m_formula->setFont(codeFont(12));
    m_origin->setWordWrap(false);
    auto* top = new QHBoxLayout;
    top->setSpacing(4);
    top->addWidget(m_name);
    top->addSpacing(4);
    top->addWidget(m_origin, 1);
    for (QAction* action : tools) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        nameWidget(*button, action->objectName() + "Button", action->text());
        top->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 0);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(m_formula);
    column->addWidget(m_message);

    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (const bool byEnter = m_name->hasFocus(); rename() && byEnter) {
            m_formula->setFocus();
            m_formula->selectAll();
        }
    });
    connect(m_formula, &TextField::edited, this, [this](const QString& text) {
        m_textBefore = m_textBefore.value_or(m_text);
        setFormula(text);
    });
    connect(m_formula, &TextField::finished, this, [this] {
        m_textBefore.reset();
        m_workspace.document().endMerging();
        if (m_formula->hasFocus())
            emit left();
    });
}

void FormulaBar::present(const SheetGrid::Entry& entry) {
    const bool isOther = std::exchange(m_place, entry.place) != entry.place;
    const bool isPresets = presetFormulaAt(m_workspace.project(), m_place) != nullptr;
    if (isOther) {
        m_textBefore.reset();
        m_formula->standAt(m_workspace, m_place.at("value"));
    }
    if (isOther || !m_name->hasFocus())
        m_name->setText(toQt(m_place.partId));
    m_name->setReadOnly(isPresets);
    m_name->setToolTip(isPresets ? tr("A preset's formula can be changed, but not renamed, moved or removed.")
                                 : QString());
    const QString kind = m_place.part == "input"    ? tr("input")
                         : m_place.part == "filter" ? tr("filter")
                         : m_place.part == "column" ? tr("column")
                                                    : tr("summary");
    m_origin->setText((entry.isOverride ? tr("preset's %1, changed") : isPresets ? tr("preset's %1") : "%1").arg(kind));
    m_text = entry.formula;
    m_formula->showText(m_text);
    m_formula->showProblems(entry.problems);
    QStringList lines;
    const char* tone = entry.problems.empty() ? "muted" : "warning";
    for (const Diagnostic& problem : entry.problems) {
        lines << (problem.place.column > 0 ? tr("Column %1: ").arg(problem.place.column) : QString()) +
                     toQt(problem.message);
        tone = problem.severity == Severity::error ? "error" : tone;
    }
    m_message->setText(lines.isEmpty() ? entry.help : lines.join('\n'));
    setTone(*m_message, tone);
}

void FormulaBar::editName() {
    m_name->setFocus();
    m_name->selectAll();
}

void FormulaBar::editFormula(const QString& typed) {
    m_formula->setFocus();
    m_formula->goToColumn(0);
    if (typed.isEmpty())
        return;
    m_formula->selectAll();
    if (typed != "=")
        m_formula->insertPlainText(typed);
}

bool FormulaBar::rename() {
    const std::string name = m_name->text().trimmed().toStdString();
    if (name == m_place.partId)
        return true;
    const Place before = m_place;
    Renaming renaming = renameEverywhere(m_workspace.document(), before, name);
    if (!renaming.refusal.isEmpty()) {
        if (!m_name->hasFocus())
            m_name->setText(toQt(before.partId));
        m_message->setText(renaming.refusal);
        setTone(*m_message, "error");
        return false;
    }
    m_workspace.document().apply(std::move(renaming.command));
    emit renamed(before.in(before.part, name));
    return true;
}

void FormulaBar::setFormula(const QString& text) {
    // Out of a spreadsheet's habit.
    const QString formula = text.startsWith('=') ? text.mid(1) : text;
    Command command = ui::setFormula(m_workspace.project(), m_place.item, formulaListOf(m_place.part), m_place.partId,
                                     formula.toStdString());
    m_workspace.document().apply(std::move(command));
    m_formula->showText(formula);
}

void FormulaBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape)
        return QWidget::keyPressEvent(event);
    m_name->setText(toQt(m_place.partId));
    if (const std::optional<QString> before = std::exchange(m_textBefore, std::nullopt))
        setFormula(*before);
    emit left();
}

} // namespace nerve::ui
