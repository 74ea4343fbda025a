// Colours the words of an expression by what they are.
#pragma once

#include "core/assist/tokens.h"
#include "widgets/theme/plain_text.h"

#include <QSyntaxHighlighter>

namespace nerve::ui {

QColor shadeColour(assist::Shade shade);

// Qt counts UTF-16 units, and the compiler bytes.
inline int positionOfByte(std::string_view text, std::size_t byte) {
    return static_cast<int>(toQt(text.substr(0, byte)).size());
}

inline std::size_t byteOfPosition(const QString& text, int position) {
    return static_cast<std::size_t>(text.left(position).toUtf8().size());
}

class ExpressionHighlighter : public QSyntaxHighlighter {
public:
    explicit ExpressionHighlighter(QTextDocument* document) : QSyntaxHighlighter(document) {}

protected:
    void highlightBlock(const QString& block) override;
};

} // namespace nerve::ui
