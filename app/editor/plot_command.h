// nerve-editor FILE --plot OUT.png: runs a scenario and writes its plots, without a window.
#pragma once

class QCommandLineParser;

namespace nerve::ui {

void addPlotOptions(QCommandLineParser& parser);
// Whether any of those options was given.
bool asksForPlot(const QCommandLineParser& parser);
// Gives the exit status: 0, 1 if it could not be done, or 2 for a mistake in the options.
int runPlotCommand(const QCommandLineParser& parser);

} // namespace nerve::ui
