// The editor's program: nerve-editor [FILE], or with --plot an image instead of a window.
#include "app/editor/plot_command.h"
#include "widgets/window/main_window.h"
#include "widgets/window/project_files.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>

int main(int argc, char** argv) {
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments << QString::fromLocal8Bit(argv[i]);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    nerve::ui::addPlotOptions(parser);
    // These need no display, and a server has none. Mistakes are reported below.
    parser.parse(arguments);
    if (nerve::ui::asksForPlot(parser) || parser.isSet("help") || parser.isSet("version"))
        qputenv("QT_QPA_PLATFORM", "offscreen");

    QApplication application(argc, argv);
    QApplication::setOrganizationName("Nerve");
    QApplication::setApplicationName("nerve-editor");
    QApplication::setApplicationVersion(NERVE_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/nerve.svg"));

    parser.setApplicationDescription(QApplication::translate("main", "A workbench for game AI."));
    parser.addPositionalArgument(
        "file", QApplication::translate("main", "The project to open; without one, the ambush example."), "[FILE]");
    parser.process(application);
    if (nerve::ui::asksForPlot(parser))
        return nerve::ui::runPlotCommand(parser);
    const QStringList files = parser.positionalArguments();
    if (files.size() > 1)
        parser.showHelp(2);

    nerve::ui::MainWindow window;
    window.show();
    if (files.isEmpty() || !window.files().open(files.front()))
        window.files().open(nerve::ui::firstExample);
    return QApplication::exec();
}
