#include "widgets/expression/expression_highlighter.h"

#include "widgets/theme/theme.h"

namespace nerve::ui {

QColor shadeColour(assist::Shade shade) {
    switch (shade) {
    case assist::Shade::name:
        break;
    case assist::Shade::field:
        return categoryColour(Category::condition);
    case assist::Shade::function:
        return colours().accent;
    case assist::Shade::keyword:
        return categoryColour(Category::utility);
    case assist::Shade::literal:
        return categoryColour(Category::state);
    case assist::Shade::symbol:
        return colours().muted;
    }
    return colours().text;
}

void ExpressionHighlighter::highlightBlock(const QString& block) {
    const std::string bytes = block.toStdString();
    const std::string_view text = bytes;
    std::size_t passed = 0;
    int end = 0;
    for (const auto& [span, shade] : assist::shadesOf(text)) {
        const int begin = end + positionOfByte(text.substr(passed), span.begin - passed);
        end = begin + positionOfByte(text.substr(span.begin), span.end - span.begin);
        passed = span.end;
        setFormat(begin, end - begin, shadeColour(shade));
    }
}

} // namespace nerve::ui
