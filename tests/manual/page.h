// A page of the manual, as the commands, files and links that it holds.
#pragma once

#include <QDir>

#include <vector>

namespace nerve::test {

// One of these: a block marked `sh`; a block after the words "Save this as `NAME`"; or a command within a sentence.
struct Passage {
    int line = 0;
    QStringList commands;
    bool isInSentence = false;
    QString fileName;
    QString text; // the file's contents, or the output that a block directly below the commands shows
};

struct Page {
    QString path; // from the top of the checkout
    std::vector<Passage> passages;
    QStringList links;
    QStringList anchors;
    QStringList unmarkedCommands; // in blocks that are not marked `sh`
};

QDir checkout();
// Of a file in the checkout; empty if there is none.
QString contentsOf(const QString& path);
Page readPage(const QString& path, const QString& markdown);

} // namespace nerve::test
