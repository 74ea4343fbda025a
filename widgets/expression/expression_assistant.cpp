#include "widgets/expression/expression_assistant.h"

#include "widgets/debugger/workspace.h"
#include "widgets/expression/expression_highlighter.h"
#include "widgets/expression/suggestion_popup.h"
#include "widgets/inspector/text_field.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QAction>
#include <QKeyEvent>
#include <QPointer>
#include <QToolTip>

#include <algorithm>

namespace nerve::ui {
namespace {

using Sort = assist::Meaning::Sort;

constexpr int rowsOfPage = 7;

bool isPartOfName(QChar character) {
    return character.isLetterOrNumber() || character == '_';
}

bool isEnterOrTab(const QKeyEvent& key) {
    return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter || key.key() == Qt::Key_Tab;
}

int rowsMovedBy(const QKeyEvent& key) {
    if (key.modifiers() & ~Qt::KeypadModifier)
        return 0;
    switch (key.key()) {
    case Qt::Key_Down:
        return 1;
    case Qt::Key_Up:
        return -1;
    case Qt::Key_PageDown:
        return rowsOfPage;
    case Qt::Key_PageUp:
        return -rowsOfPage;
    default:
        return 0;
    }
}

} // namespace

ExpressionAssistant::ExpressionAssistant(TextField& field, Workspace& workspace)
    : QObject(&field), m_field(field), m_workspace(workspace) {
    const auto add = [this](const char* name, const QString& text, const QList<QKeySequence>& keys, auto run) {
        auto* action = new QAction(text, this);
        action->setObjectName(name);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        connect(action, &QAction::triggered, this, run);
        m_actions << action;
    };
    // On macOS, Qt's Ctrl is the Command key, and the system takes Command+Space.
    add("suggest", tr("&Suggest names"), {Qt::CTRL | Qt::Key_Space, Qt::META | Qt::Key_Space},
        &ExpressionAssistant::suggest);
    add("explain", tr("&Explain"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Space}, &ExpressionAssistant::explainCursor);
    add("goToDeclaration", tr("&Go to declaration"), {Qt::Key_F12}, &ExpressionAssistant::goToDeclaration);
    field.installEventFilter(this);
    field.viewport()->installEventFilter(this);
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        // A site holds for any text of its own field.
        if (!m_field.m_isReportingEdit && change.kind != Change::Kind::layout)
            followProject();
    });
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        if (m_highlighter)
            m_highlighter->rehighlight();
    });
    // No event tells a widget that one of its ancestors was scrolled or moved.
    m_stillThere.setInterval(100);
    connect(&m_stillThere, &QTimer::timeout, this, [this] {
        if (m_field.visibleRegion().isEmpty())
            dismiss();
        else if (const QPoint corner = m_field.mapToGlobal(m_field.rect().bottomLeft());
                 std::exchange(m_corner, corner) != corner)
            m_popup->placeAgain();
    });
}

void ExpressionAssistant::standAt(const Place& place) {
    if (place == m_place)
        return;
    m_place = place;
    followProject();
}

void ExpressionAssistant::followProject() {
    m_site.reset();
    dismiss();
    const bool isActive = assist::takesExpression(m_workspace.project(), m_place);
    if (isActive && !m_highlighter) {
        m_highlighter = new ExpressionHighlighter(m_field.document());
        m_highlighter->rehighlight();
        m_field.addActions(m_actions);
    } else if (!isActive && m_highlighter) {
        delete std::exchange(m_highlighter, nullptr);
        for (QAction* action : m_actions)
            m_field.removeAction(action);
    }
    checkText();
}

const assist::Site* ExpressionAssistant::site() {
    if (!m_site && m_highlighter)
        m_site = assist::siteAt(m_workspace.project(), m_place);
    return m_site.get();
}

// Only the field that is being worked on is checked, so that a form of many costs nothing.
void ExpressionAssistant::checkText() {
    const bool isDue = !m_field.m_text.isEmpty() && (m_field.hasFocus() || m_mistake);
    const assist::Site* here = isDue ? site() : nullptr;
    std::optional<Diagnostic> found =
        here ? assist::overlookedMistake(*here, m_field.m_text.toStdString()) : std::nullopt;
    if (!found && !m_mistake)
        return;
    m_mistake = std::move(found);
    m_field.markProblems();
}

void ExpressionAssistant::dismiss() {
    m_stillThere.stop();
    if (m_popup)
        m_popup->hide();
}

bool ExpressionAssistant::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        if (!wantsKey(*static_cast<QKeyEvent*>(event)))
            return false;
        event->accept();
        return true;
    case QEvent::KeyPress:
        return watched == &m_field && takeKey(*static_cast<QKeyEvent*>(event));
    case QEvent::ToolTip:
        return watched != &m_field && showHover(static_cast<QHelpEvent*>(event)->pos());
    case QEvent::FocusOut:
        m_site.reset();
        [[fallthrough]];
    case QEvent::Hide:
    case QEvent::MouseButtonPress:
    case QEvent::InputMethod:
        dismiss();
        return false;
    default:
        return false;
    }
}

bool ExpressionAssistant::wantsKey(const QKeyEvent& key) const {
    if (!m_popup || !m_popup->hasSuggestions())
        return false;
    // After a finished word, Esc means what it would without the list.
    if (key.key() == Qt::Key_Escape)
        return m_popup->chosen() || (!m_isWordWhole && m_word.begin < m_word.end);
    return isEnterOrTab(key) ? m_popup->chosen() != nullptr : rowsMovedBy(key) != 0;
}

bool ExpressionAssistant::takeKey(const QKeyEvent& key) {
    const bool isWanted = wantsKey(key);
    if (isWanted && isEnterOrTab(key))
        insertChoice();
    else if (isEnterOrTab(key) || key.key() == Qt::Key_Escape)
        dismiss();
    else if (isWanted)
        m_popup->moveChoice(rowsMovedBy(key));
    return isWanted;
}

void ExpressionAssistant::followKey(const QKeyEvent& key, bool changedText) {
    const bool wasShown = m_popup && m_popup->isVisible();
    const bool isTyped = key.text().size() == 1 && key.text().front().isPrint();
    const bool isModifier = key.key() >= Qt::Key_Shift && key.key() <= Qt::Key_ScrollLock;
    if (changedText)
        offer(isTyped || (key.key() == Qt::Key_Backspace && wasShown) ? Listing::ifHelpful : Listing::none);
    else if (wasShown && !isModifier && key.key() != Qt::Key_AltGr)
        offer(Listing::none);
}

void ExpressionAssistant::offer(Listing listing) {
    const assist::Site* here = m_field.hasFocus() ? site() : nullptr;
    if (!here)
        return dismiss();
    const std::string text = m_field.m_text.toStdString();
    const std::size_t cursor = byteOfPosition(m_field.m_text, m_field.textCursor().position());
    assist::Suggestions found;
    if (listing != Listing::none)
        found = assist::suggestionsAt(*here, text, cursor);
    m_word = found.word;
    const std::string word = text.substr(m_word.begin, m_word.end - m_word.begin);
    m_isWordWhole = !found.list.empty() && found.list.front().text == word;
    if (listing == Listing::ifHelpful) {
        const char last = cursor > 0 ? text[cursor - 1] : '\0';
        const bool isInvited = !word.empty() || last == '.' || (found.expectsMember && (last == ' ' || last == '('));
        const bool hasLonger = std::any_of(found.list.begin(), found.list.end(), [&](const assist::Meaning& each) {
            return each.text != word && each.text.starts_with(word);
        });
        if (!isInvited || (m_isWordWhole && !hasLonger))
            found.list.clear();
    }
    const std::optional<assist::CallHint> call = assist::callAt(*here, text, cursor);
    // The field's owner shows those that it gave. While there are suggestions, the word is merely unfinished.
    const QString mistake =
        m_mistake && m_field.m_problems.empty() && found.list.empty() ? toQt(m_mistake->message) : QString();
    if (found.list.empty() && !call && mistake.isEmpty())
        return dismiss();
    if (!m_popup) {
        m_popup = new SuggestionPopup(m_field);
        connect(m_popup, &SuggestionPopup::clicked, this, &ExpressionAssistant::insertChoice);
    }
    QTextCursor start = m_field.textCursor();
    start.setPosition(found.list.empty() ? 0 : positionOfByte(text, m_word.begin));
    m_popup->present(std::move(found.list), call, mistake, std::max(0, m_field.cursorRect(start).left() - 10));
    m_stillThere.start();
}

void ExpressionAssistant::suggest() {
    offer(Listing::all);
    if (m_popup && m_popup->hasSuggestions())
        m_popup->moveChoice(1);
}

void ExpressionAssistant::insertChoice() {
    const assist::Meaning* chosen = m_popup->chosen();
    if (!chosen)
        return;
    const std::string text = m_field.m_text.toStdString();
    const bool opensCall = chosen->sort == Sort::function && !text.substr(m_word.end).starts_with('(');
    const QString inserted = toQt(chosen->text) + (opensCall ? "(" : "");
    dismiss();
    QTextCursor cursor = m_field.textCursor();
    cursor.setPosition(positionOfByte(text, m_word.begin));
    cursor.setPosition(positionOfByte(text, m_word.end), QTextCursor::KeepAnchor);
    m_field.setTextCursor(cursor);
    const QPointer<ExpressionAssistant> alive(this);
    m_field.insertPlainText(inserted);
    if (alive)
        offer(Listing::none);
}

std::optional<assist::Explanation> ExpressionAssistant::explanationAt(int position) {
    const assist::Site* here = site();
    std::optional<assist::Explanation> explanation =
        here ? assist::explain(*here, m_field.m_text.toStdString(), byteOfPosition(m_field.m_text, position))
             : std::nullopt;
    // A site holds a copy of the project, so only the field with the focus keeps one.
    if (!m_field.hasFocus())
        m_site.reset();
    return explanation;
}

QString ExpressionAssistant::helpAt(int position) {
    QStringList parts;
    for (const Diagnostic& problem : m_field.allProblems())
        if (const auto [begin, end] = m_field.rangeOf(problem);
            problem.place.column > 0 && begin <= position && position < end)
            parts << QStringLiteral("<span style='color:%1'>%2</span>")
                         .arg((problem.severity == Severity::error ? colours().failure : colours().running).name(),
                              toQt(problem.message).toHtmlEscaped());
    if (const std::optional<assist::Explanation> explanation = explanationAt(position))
        parts << describeMeaning(explanation->meaning);
    return parts.isEmpty() ? QString() : "<p>" + parts.join("<br>") + "</p>";
}

bool ExpressionAssistant::showHover(QPoint point) {
    const int position = m_field.document()->documentLayout()->hitTest(point, Qt::ExactHit);
    const QString help = position < 0 ? QString() : helpAt(position);
    if (!help.isEmpty())
        QToolTip::showText(m_field.viewport()->mapToGlobal(point), help, m_field.viewport());
    return !help.isEmpty();
}

// The one behind the cursor, unless the cursor ends a name or the text.
int ExpressionAssistant::characterAtCursor() const {
    const QString& text = m_field.m_text;
    const int position = m_field.textCursor().position();
    return position > 0 && (position == text.size() || isPartOfName(text.at(position - 1))) ? position - 1 : position;
}

void ExpressionAssistant::explainCursor() {
    dismiss();
    const QString help = helpAt(characterAtCursor());
    QToolTip::showText(m_field.viewport()->mapToGlobal(m_field.cursorRect().center()),
                       help.isEmpty() ? tr("Put the cursor on a name or an operator.") : help, m_field.viewport());
}

void ExpressionAssistant::goToDeclaration() {
    const std::optional<assist::Explanation> explanation = explanationAt(characterAtCursor());
    if (explanation && explanation->meaning.declaration)
        m_workspace.selection().select(*explanation->meaning.declaration);
    else
        explainCursor();
}

} // namespace nerve::ui
