#include "widgets/expression/suggestion_popup.h"

#include "widgets/expression/expression_highlighter.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QScreen>
#include <QTreeWidget>

#include <algorithm>

namespace nerve::ui {
namespace {

using Sort = assist::Meaning::Sort;

constexpr int popupWidth = 330;
constexpr int mostRows = 8;

// A project's help may be of any length.
QString shortened(const std::string& text) {
    constexpr int mostCharacters = 280;
    const QString whole = toQt(text);
    return whole.size() <= mostCharacters ? whole : whole.left(mostCharacters) + u'…';
}

QString coloured(const QString& markup, const QColor& colour) {
    return QStringLiteral("<span style='color:%1'>%2</span>").arg(colour.name(), markup);
}

QString asCode(const QString& markup) {
    return QStringLiteral("<span style=\"font-family:'%1'; font-size:12px\">%2</span>")
        .arg(codeFont(12).family(), markup);
}

QColor colourOf(Sort sort) {
    switch (sort) {
    case Sort::value:
    case Sort::table:
        break;
    case Sort::field:
        return shadeColour(assist::Shade::field);
    case Sort::member:
        return shadeColour(assist::Shade::literal);
    case Sort::function:
        return shadeColour(assist::Shade::function);
    case Sort::keyword:
        return shadeColour(assist::Shade::keyword);
    }
    return shadeColour(assist::Shade::name);
}

// `parameters` is rich text.
QString describe(const assist::Meaning& meaning, const QString& parameters) {
    QString head = coloured(shortened(meaning.text).toHtmlEscaped(), colourOf(meaning.sort));
    if (meaning.sort == Sort::function)
        head += '(' + parameters + ')';
    if (!meaning.type.empty())
        head += coloured(": " + toQt(meaning.type).toHtmlEscaped(), colours().muted);
    QStringList lines{asCode(head)};
    if (!meaning.role.empty() && meaning.role != "built in")
        lines << coloured(toQt(meaning.role).toHtmlEscaped(), colours().muted);
    if (!meaning.help.empty())
        lines << shortened(meaning.help).toHtmlEscaped();
    return lines.join("<br>");
}

QString describeCall(const assist::CallHint& call) {
    QStringList parameters;
    for (std::size_t i = 0; i < call.parameters.size(); ++i) {
        const QString parameter = toQt(call.parameters[i]).toHtmlEscaped();
        parameters << (i == call.current ? "<b><u>" + parameter + "</u></b>" : parameter);
    }
    return describe(call.function, parameters.join(", "));
}

void showIfAny(QLabel& label, const QString& text) {
    label.setText(text);
    label.setHidden(text.isEmpty());
}

} // namespace

QString describeMeaning(const assist::Meaning& meaning) {
    return describe(meaning, toQt(meaning.parameters).toHtmlEscaped());
}

SuggestionPopup::SuggestionPopup(QWidget& field)
    : QFrame(&field, Qt::ToolTip | Qt::WindowDoesNotAcceptFocus), m_call(plainLabel({}, "", this)),
      m_mistake(plainLabel({}, "error", this)),
      m_list(makeList("suggestionList", tr("Suggestions"), {tr("name"), tr("type")})), m_help(plainLabel({}, "", this)),
      m_keys(plainLabel({}, "muted", this)) {
    nameWidget(*this, "suggestions", tr("Help with the expression"));
    nameWidget(*m_call, "callHint", tr("The open call"));
    nameWidget(*m_mistake, "expressionMistake", tr("Mistake"));
    nameWidget(*m_help, "suggestionHelp", tr("Help on the suggestion"));
    setAttribute(Qt::WA_ShowWithoutActivating);
    for (QLabel* label : {m_call, m_help})
        label->setTextFormat(Qt::RichText);
    m_list->setFont(codeFont(12));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHeaderHidden(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setMaximumSectionSize(popupWidth);
    m_list->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    column->setContentsMargins(3, 3, 3, 3);
    column->setSpacing(0);
    column->addWidget(m_mistake);
    column->addWidget(m_call);
    column->addWidget(m_list);
    column->addWidget(m_help);
    column->addWidget(m_keys);
    for (QLabel* label : {m_mistake, m_call, m_help, m_keys}) {
        label->setFont(textFont(12));
        label->setContentsMargins(6, 3, 6, 3);
    }
    const auto restyle = [this] {
        setStyleSheet(QStringLiteral("#suggestions { background: %1; border: 1px solid %2; }")
                          .arg(colours().panel.name(), colours().wire.name()));
    };
    restyle();
    connect(&Theme::instance(), &Theme::changed, this, restyle);
    connect(m_list, &QTreeWidget::itemClicked, this, &SuggestionPopup::clicked);
}

void SuggestionPopup::present(std::vector<assist::Meaning> suggestions, const std::optional<assist::CallHint>& call,
                              const QString& mistake, int x) {
    m_suggestions = std::move(suggestions);
    m_x = x;
    QList<QStringList> rows;
    for (const assist::Meaning& meaning : m_suggestions)
        rows << QStringList{toQt(meaning.text) + (meaning.sort == Sort::function ? "()" : ""), toQt(meaning.type)};
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        m_list->topLevelItem(row)->setForeground(0, colourOf(m_suggestions[row].sort));
        m_list->topLevelItem(row)->setForeground(1, colours().muted);
    }
    m_list->selectionModel()->clear();
    m_list->scrollToTop();
    m_list->setHidden(rows.isEmpty());
    ensurePolished();
    if (!rows.isEmpty())
        m_list->setFixedHeight(m_list->sizeHintForRow(0) * std::min(mostRows, static_cast<int>(rows.size())));
    showIfAny(*m_call, call ? describeCall(*call) : QString());
    showIfAny(*m_mistake, mistake);
    describeChoice();
    show();
}

void SuggestionPopup::placeAgain() {
    const QWidget& field = *parentWidget();
    layout()->activate();
    const QSize size(popupWidth, std::max(layout()->totalHeightForWidth(popupWidth), 1));
    const QRect room = field.screen()->availableGeometry();
    const QPoint top = field.mapToGlobal(QPoint(m_x, 0));
    const int below = top.y() + field.height() + 1;
    setGeometry({{std::max(room.left(), std::min(top.x(), room.right() - size.width())),
                  below + size.height() <= room.bottom() ? below : top.y() - size.height() - 1},
                 size});
}

const assist::Meaning* SuggestionPopup::chosen() const {
    const QModelIndexList rows = m_list->selectionModel()->selectedRows();
    return hasSuggestions() && !rows.isEmpty() ? &m_suggestions[rows.front().row()] : nullptr;
}

void SuggestionPopup::moveChoice(int rows) {
    const int count = m_list->topLevelItemCount();
    const int from = chosen() ? m_list->currentIndex().row() : rows > 0 ? -1 : count;
    // The arrows go round; a page stops at the end.
    const int to = std::abs(rows) == 1 ? (from + rows + count) % count : std::clamp(from + rows, 0, count - 1);
    m_list->setCurrentIndex(m_list->model()->index(to, 0));
    m_list->selectionModel()->select(m_list->currentIndex(),
                                     QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    describeChoice();
}

void SuggestionPopup::describeChoice() {
    const assist::Meaning* meaning = chosen();
    showIfAny(*m_help, meaning ? describeMeaning(*meaning) : QString());
    showIfAny(*m_keys, m_suggestions.empty() ? QString()
                       : meaning             ? tr("Enter or Tab inserts it.")
                                             : tr("Choose with the down arrow, or click."));
    placeAgain();
}

} // namespace nerve::ui
