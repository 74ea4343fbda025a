// The editor's program: nerve-editor [FILE], or with --plot an image instead of a window.
#include "app/editor/plot_command.h"
#include "widgets/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QIcon>
#include <QSettings>
#include <QStandardPaths>
#include <QTextStream>

int main(int argc, char** argv) {
    QStringList arguments;
    for (int i = 0; i < argc; ++i)
        arguments << QString::fromLocal8Bit(argv[i]);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption(
        {"profile", QApplication::translate("main", "Keeps settings and autosaves in this folder."), "FOLDER"});
    parser.addOption({"listen", QApplication::translate("main", "Listens for a game, on loopback.")});
    parser.addOption({"port", QApplication::translate("main", "The same, at this port."), "N"});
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
        "file",
        QApplication::translate("main", "The project to open or the file to import; without one, the welcome page."),
        "[FILE]");
    parser.process(application);
    if (nerve::ui::asksForPlot(parser))
        return nerve::ui::runPlotCommand(parser);
    const QStringList files = parser.positionalArguments();
    const quint16 port = parser.value("port").toUShort();
    if (parser.isSet("port") && port == 0) {
        QTextStream(stderr) << QApplication::translate("main", "error: --port takes a whole number from 1 to 65535\n");
        return 2;
    }
    if (files.size() > 1)
        parser.showHelp(2);

    QString profile = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation);
    if (parser.isSet("profile")) {
        profile = QDir(parser.value("profile")).absolutePath();
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, profile);
    }
    nerve::ui::MainWindow window;
    window.start(files.value(0), profile + "/recovery");
    if (parser.isSet("listen") || parser.isSet("port"))
        window.listen(parser.isSet("port") ? std::optional(port) : std::nullopt);
    return QApplication::exec();
}
