#include "widgets/document/file_bytes.h"

#include "core/base/file.h"
#include "core/project/project_file.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Document)
};

} // namespace

QString stemOf(QString fileName) {
    for (const char* suffix : {".json", ".nerve"})
        if (fileName.endsWith(suffix))
            fileName.chop(static_cast<qsizetype>(qstrlen(suffix)));
    return fileName;
}

FileContents readWhole(const QString& path) {
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return {{}, Text::tr("It is not a file.")};
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {{}, file.errorString()};
    if (file.size() > static_cast<qint64>(maxFileBytes))
        return {{}, Text::tr("It is larger than %1 MB, which is too large for a project.").arg(maxFileBytes >> 20U)};
    const QByteArray bytes = file.readAll();
    return {bytes, file.error() == QFileDevice::NoError ? QString() : file.errorString()};
}

ProjectFile readProjectFile(const QString& path) {
    const FileContents contents = readWhole(path);
    if (!contents.failure.isEmpty())
        return {Checked<Project>::failure({}, contents.failure.toStdString()), {}, contents.failure};
    const std::string bytes = contents.bytes.toStdString();
    ProjectFile file{readProject(bytes), digestOf(bytes)};
    Diagnostics named = file.read.diagnostics;
    named.setFile(QFileInfo(path).fileName().toStdString());
    file.failure = toQt(named.errorText());
    return file;
}

bool isProjectFile(const QString& path) {
    // A recording has one on its second line.
    static const QRegularExpression mark(R"re("format"\s*:\s*"nerve-(\w+)")re");
    const QString text = QString::fromUtf8(readWhole(path).bytes.replace('\0', ""));
    return mark.match(text).captured(1) == "project";
}

QString writeWhole(const QString& path, const std::string& bytes) {
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    // Without flush(), commit() overlooks that the buffer did not fit on the disk, and puts a cut file in place.
    if (file.open(QIODevice::WriteOnly) && file.write(bytes.data(), size) == size && file.flush() && file.commit())
        return {};
    return file.errorString();
}

QByteArray digestOf(const std::string& bytes) {
    return QCryptographicHash::hash(QByteArray::fromStdString(bytes), QCryptographicHash::Sha256);
}

QByteArray changeOf(const QString& path, const QByteArray& known) {
    // A file that is gone holds nothing that saving could destroy.
    if (path.isEmpty() || !QFileInfo(path).isFile())
        return {};
    const FileContents contents = readWhole(path);
    if (!contents.failure.isEmpty() && known.isEmpty())
        return {};
    const QByteArray digest = digestOf(contents.bytes.toStdString());
    return digest == known ? QByteArray() : digest;
}

} // namespace nerve::ui
