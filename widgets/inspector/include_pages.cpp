// The inspector's pages for the project's includes, and for one included file.
#include "widgets/inspector/pages.h"

#include "core/expr/syntax.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/record_edits.h"
#include "widgets/inspector/sections.h"
#include "widgets/theme/plain_text.h"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QRegularExpression>

namespace nerve::ui {
namespace {

const Project& writtenIn(const Document& document, std::size_t file) {
    return document.files().empty() ? document.project() : document.files()[file].project;
}

// The one that the file has already, or else its name.
std::string namespaceFor(const Document& document, const QFileInfo& chosen) {
    for (const SourceFile& file : document.files())
        if (toQt(file.path) == chosen.canonicalFilePath())
            return file.space;
    static const QRegularExpression foreign("[^A-Za-z0-9_]+");
    const std::string name = chosen.baseName().replace(foreign, "_").toStdString();
    return !name.empty() && expr::isIdentifier(name + '_') ? name : "lib" + name;
}

// `path` is that of the file that gets the include; empty for the main file.
void askForInclude(Document& document, const std::string& path) {
    const QDir folder(path.empty() ? document.folder() : QFileInfo(toQt(path)).path());
    const QString chosen =
        QFileDialog::getOpenFileName(QApplication::activeWindow(), Page::tr("Include a file"), folder.path(),
                                     Page::tr("Nerve files (*.nerve.json);;All files (*)"));
    // Only now, as the files may have been reloaded while the dialog was open.
    std::optional<std::size_t> file = path.empty() ? std::optional<std::size_t>(0) : std::nullopt;
    for (std::size_t i = 0; i < document.files().size(); ++i)
        if (document.files()[i].path == path)
            file = i;
    if (chosen.isEmpty() || !file)
        return;
    const QFileInfo info(chosen);
    Command command{
        .text = Page::tr("include %1").arg(info.fileName()), .change = {Change::Kind::graphs}, .file = file};
    command.insert(
        std::mem_fn(&Project::includes), writtenIn(document, *file).includes.size(),
        Include{folder.relativeFilePath(info.canonicalFilePath()).toStdString(), namespaceFor(document, info)});
    document.apply(std::move(command));
}

// A text that still waits when an undo takes its row away is applied later, when the row's indices no longer hold.
void applyOnEnter(Row& row, const Document& document, std::size_t file, std::size_t index) {
    const auto nameAt = [&document, file, index] {
        const bool exists = file < document.files().size() && index < writtenIn(document, file).includes.size();
        return exists ? std::optional(writtenIn(document, file).includes[index].file) : std::nullopt;
    };
    row.waitsForEnter = true;
    row.apply = [apply = row.apply, nameAt, name = nameAt()](const QString& text) {
        return nameAt() == name ? apply(text) : QString();
    };
}

void addInclude(Page& page, std::size_t file, std::size_t index, const std::string& key) {
    const Include include = writtenIn(page.workspace().document(), file).includes[index];
    const Place place{"include", include.file};
    Row& path = page.field(
        Row::Kind::code, key + ".file", Page::tr("File %1").arg(index + 1), include.file,
        [=](const Project&, const std::string& text) {
            Command command{.text = Page::tr("edit an include"), .change = {Change::Kind::graphs}, .file = file};
            if (text != include.file)
                command.replace([=](Project& p) -> std::string& { return p.includes[index].file; }, text);
            return command;
        });
    path.place = place.at("file");
    path.help = Page::tr("Relative to the file that includes it. Press Enter to read it.");
    applyOnEnter(path, page.workspace().document(), file, index);
    page.entryTools(
        key, index, writtenIn(page.workspace().document(), file).includes.size(), [=](const Project&, ListEdit edit) {
            Command command =
                listCommand(std::mem_fn(&Project::includes), index, edit, include.file, {Change::Kind::graphs});
            command.file = file;
            return command;
        });
    Row& space = page.field(Row::Kind::code, key + ".as", Page::tr("Namespace"), include.as, {});
    space.apply = [document = &page.workspace().document(), file, index](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        if (!name.empty() && !expr::isIdentifier(name + '_'))
            return Page::tr("A namespace has letters, digits and '_', and does not start with a digit.");
        document->apply(changeNamespace(*document, file, index, name));
        return QString();
    };
    space.place = place.at("as");
    space.placeholder = Page::tr("none: its names stay as they are");
    space.help = Page::tr("In the namespace guards, the graph patrol is known as guards_patrol. Press Enter to change "
                          "it. Whatever refers to its names follows.");
    applyOnEnter(space, page.workspace().document(), file, index);
    page.kept(include.unknown);
}

void addIncludesOf(Page& page, std::size_t file, const std::string& key) {
    Document& document = page.workspace().document();
    for (std::size_t i = 0; i < writtenIn(document, file).includes.size(); ++i)
        addInclude(page, file, i, key + std::to_string(i + 1));
    page.trigger(
        key + ".add", Page::tr("Include a file…"),
        [&document, path = file == 0 ? std::string() : document.files()[file].path] { askForInclude(document, path); });
}

// A kind of the main file that extends one of the library's can give other values, and the library stays as it is.
void addOverriding(Page& page, std::size_t file) {
    const Document& document = page.workspace().document();
    const Project& project = page.project();
    QStringList kinds;
    for (std::size_t i = 0; i < project.kinds.size(); ++i)
        if (document.fileOf("kind", i) == file)
            kinds << toQt(project.kinds[i].name);
    page.heading(Page::tr("Override it"));
    page.note(Page::tr("Editing what it declares changes the file for all who include it. To leave it as it is, give "
                       "other parameters, facts and slots in a kind of your own."));
    if (!kinds.isEmpty()) {
        Row& row = page.field(Row::Kind::option, "extend", Page::tr("Extend one of its kinds…"), {}, {});
        row.options = kinds;
        row.placeholder = row.title;
        row.label = Row::Label::hidden;
        row.apply = [workspace = &page.workspace()](const QString& kind) {
            if (!kind.isEmpty())
                addAndName(*workspace, extendKind(workspace->project(), kind.toStdString()));
            return QString();
        };
    }
    for (std::size_t i = 0; i < project.parameters.size(); ++i)
        if (const Parameter& parameter = project.parameters[i]; document.fileOf("parameter", i) == file)
            page.link(toQt(parameter.name + " = " + settingText(parameter.value)), {"parameter", parameter.name});
}

} // namespace

void describeIncludes(Page& page) {
    page.title(
        Page::tr("Includes"),
        Page::tr("Other project files whose declarations this one uses. They are edited here and saved in place."));
    addIncludesOf(page, 0, "include");
    const std::vector<SourceFile>& files = page.workspace().document().files();
    for (std::size_t file = 1; file < files.size(); ++file)
        page.link(Page::tr("Open %1").arg(toQt(files[file].shown)), {"file", files[file].shown});
    for (std::size_t file = 1; file < files.size(); ++file) {
        if (files[file].project.includes.empty())
            continue;
        page.heading(Page::tr("Included by %1").arg(toQt(files[file].shown)));
        addIncludesOf(page, file, "file" + std::to_string(file) + ".include");
    }
}

void describeFile(Page& page, const Place& place) {
    const std::vector<SourceFile>& files = page.workspace().document().files();
    for (std::size_t file = 1; file < files.size(); ++file) {
        const SourceFile& source = files[file];
        if (source.shown != place.item)
            continue;
        page.title(QFileInfo(toQt(source.shown)).fileName(),
                   source.space.empty() ? Page::tr("included file")
                                        : Page::tr("included file · its names start with %1_").arg(toQt(source.space)));
        page.note(toQt(source.project.help));
        page.note(Page::tr("While this page is open, what you make with New goes to this file."));
        addNewButton(page, "variable");
        page.link(Page::tr("Its path and namespace"), {"include"});
        addOverriding(page, file);
        page.heading(Page::tr("What it includes"));
        return addIncludesOf(page, file, "include");
    }
}

} // namespace nerve::ui
