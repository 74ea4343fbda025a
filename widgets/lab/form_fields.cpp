#include "widgets/lab/form_fields.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMap>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace nerve::ui {

QString sentencesOf(const Diagnostics& diagnostics, Severity severity) {
    constexpr int mostShown = 4;
    QStringList lines;
    for (const Diagnostic& problem : diagnostics.list()) {
        if (problem.severity != severity || problem.message.empty() || lines.size() == mostShown)
            continue;
        // The window has no options of the command line to point at.
        const bool hasPlace =
            (!problem.place.item.empty() || !problem.place.file.empty()) && !problem.place.section.starts_with("--");
        QString line = toQt(problem.message);
        if (hasPlace)
            line.prepend(toQt(describe(problem.place)) + ": ");
        else
            line[0] = line[0].toUpper();
        lines << (line.endsWith('?') || line.endsWith('.') ? line : line + '.');
    }
    lines.removeDuplicates();
    return lines.join('\n');
}

FormField::FormField(const QString& name, const QString& caption, QWidget* editor)
    : m_editor(editor), m_captionRow(new QHBoxLayout), m_problem(plainLabel({}, "error")) {
    nameWidget(*editor, name, caption);
    m_problem->setObjectName(name + ":problem");
    m_captionRow->addWidget(plainLabel(caption, "muted"), 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(m_captionRow);
    column->addWidget(editor);
    column->addWidget(m_problem);
    m_problem->hide();
}

void FormField::complain(const QString& problem) {
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
    if (!problem.isEmpty())
        m_editor->setFocus();
}

LinesField::LinesField(const QString& name, const QString& caption, const QString& example,
                       std::function<Offers()> offers)
    : FormField(name, caption, new QPlainTextEdit) {
    text().setPlaceholderText(example);
    text().setTabChangesFocus(true);
    text().setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    text().setFont(codeFont(12));
    const auto fit = [this] {
        const int shown = std::clamp(static_cast<int>(text().document()->size().height()), 2, 8);
        text().setFixedHeight(shown * (QFontMetrics(codeFont(12)).lineSpacing() + 1) + 12);
    };
    fit();
    connect(&text(), &QPlainTextEdit::textChanged, this, fit);
    connect(&text(), &QPlainTextEdit::textChanged, this, [this] { complain({}); });
    if (!offers)
        return;
    auto* add = new QPushButton(tr("Add…"));
    nameWidget(*add, name + ":add", tr("Add to: %1").arg(caption));
    setTone(*add, "link");
    add->setFont(textFont(12));
    captionRow().addWidget(add);
    connect(add, &QPushButton::clicked, this, [this, add, list = std::move(offers)] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fill(*menu, list());
        menu->popup(add->mapToGlobal(add->rect().bottomLeft()));
    });
}

QPlainTextEdit& LinesField::text() const {
    return *static_cast<QPlainTextEdit*>(editor());
}

QStringList LinesField::lines() const {
    QStringList all;
    for (const QString& line : text().toPlainText().split('\n'))
        if (!line.trimmed().isEmpty())
            all << line.trimmed();
    return all;
}

void LinesField::clear() {
    text().clear();
}

void LinesField::fill(QMenu& menu, const Offers& offers) {
    QMap<QString, QMenu*> groups{{QString(), &menu}};
    for (const Offer& offer : offers) {
        QMenu*& group = groups[offer.group];
        if (!group)
            group = menu.addMenu(plainCaption(offer.group));
        group->setToolTipsVisible(true);
        group->addAction(plainCaption(offer.line), this, [this, line = offer.line] { append(line); })
            ->setToolTip(plainToolTip(offer.help));
    }
    if (offers.isEmpty())
        menu.addAction(tr("There is nothing to offer"))->setEnabled(false);
}

void LinesField::append(const QString& line) {
    text().setPlainText((lines() << line).join('\n'));
    // Its value is most likely to be typed over.
    QTextCursor cursor = text().textCursor();
    cursor.movePosition(QTextCursor::End);
    if (const qsizetype equals = line.indexOf("= "); equals >= 0)
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(line.size() - equals - 2));
    text().setTextCursor(cursor);
    text().setFocus();
}

} // namespace nerve::ui
