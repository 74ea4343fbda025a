// The editor's program: nerve-editor [FILE].
#include "widgets/window/main_window.h"
#include "widgets/window/project_files.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>

int main(int argc, char** argv) {
    QApplication application(argc, argv);
    QApplication::setOrganizationName("Nerve");
    QApplication::setApplicationName("nerve-editor");
    QApplication::setApplicationVersion(NERVE_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/nerve.svg"));

    QCommandLineParser parser;
    parser.setApplicationDescription(QApplication::translate("main", "A workbench for game AI."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "file", QApplication::translate("main", "The project to open; without one, the ambush example."), "[FILE]");
    parser.process(application);
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1)
        parser.showHelp(2);

    nerve::ui::MainWindow window;
    window.show();
    if (files.isEmpty() || !window.files().open(files.front()))
        window.files().open(nerve::ui::firstExample);
    return QApplication::exec();
}
