#include "tests/manual/page.h"

#include <QRegularExpression>

namespace nerve::test {
namespace {

bool isCommand(const QString& text) {
    static const QRegularExpression start(R"(^(\$ )?(nerve(-[a-z-]+)? |\./dev\b|\.ci/|build/(bin|tests)/|cc |c\+\+ ))");
    return text.contains(start);
}

// As GitHub makes it.
QString anchorOf(const QString& heading, const QStringList& taken) {
    static const QRegularExpression dropped(R"(^#+ |\]\([^)]*\)|[^\p{L}\p{N}_ -])");
    const QString stem = heading.toLower().remove(dropped).replace(' ', '-');
    QString anchor = stem;
    for (int repeat = 1; taken.contains(anchor); ++repeat)
        anchor = stem + '-' + QString::number(repeat);
    return anchor;
}

void readProse(const QString& text, int line, Page& page) {
    static const QRegularExpression code("`([^`]+)`");
    static const QRegularExpression link(R"(\]\(([^)]*)\))");
    if (text.startsWith('#'))
        page.anchors << anchorOf(text, page.anchors);
    for (const QRegularExpressionMatch& span : code.globalMatch(text))
        if (isCommand(span.captured(1)))
            page.passages.push_back({line, {span.captured(1).replace("\\|", "|")}, true});
    for (const QRegularExpressionMatch& target : link.globalMatch(QString(text).remove(code)))
        page.links << target.captured(1);
}

QStringList commandsOf(QString block) {
    static const QRegularExpression continuation(R"( *\\\n *)");
    static const QRegularExpression comment("(^| +)# .*", QRegularExpression::MultilineOption);
    return block.replace(continuation, " ").remove(comment).split('\n', Qt::SkipEmptyParts);
}

} // namespace

QDir checkout() {
    return {NERVE_SOURCE_DIR};
}

QString contentsOf(const QString& path) {
    QFile file(checkout().filePath(path));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

Page readPage(const QString& path, const QString& markdown) {
    static const QRegularExpression saving("[Ss]ave this as `([^`]+)`");
    Page page{path};
    const QStringList lines = markdown.split('\n');
    QString prose; // since the last block
    bool followsCommands = false;
    for (int at = 0; at < lines.size(); ++at) {
        if (!lines[at].trimmed().startsWith("```")) {
            readProse(lines[at], at + 1, page);
            prose += lines[at];
            continue;
        }
        const int line = at + 1;
        const auto indent = lines[at].indexOf('`');
        const QString language = lines[at].mid(indent + 3);
        QString block;
        while (++at < lines.size() && lines[at].trimmed() != "```")
            block += lines[at].mid(indent) + '\n';

        if (language == "sh")
            page.passages.push_back({line, commandsOf(block)});
        else if (const QRegularExpressionMatch name = saving.match(prose); name.hasMatch())
            page.passages.push_back({.line = line, .fileName = name.captured(1), .text = block});
        else if (language.isEmpty() && followsCommands && prose.isEmpty())
            page.passages.back().text = block;
        else
            for (const QString& text : block.split('\n'))
                if (isCommand(text))
                    page.unmarkedCommands << text;
        prose.clear();
        followsCommands = language == "sh";
    }
    return page;
}

} // namespace nerve::test
