// Runs a page's commands word for word, but for a list of exceptions. Each page gets a scratch copy of the checkout,
// with build/bin on the PATH and with tests/manual/files for what a reader would bring.
#pragma once

#include "tests/manual/page.h"

namespace nerve::test {

// Empty if each succeeds, and prints what the page shows.
QString faultsOfCommands(const Page& page);
// The patterns of the exceptions that fit none of these.
QStringList needlessExceptions(const QStringList& commands);

} // namespace nerve::test
